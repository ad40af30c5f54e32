// Reads the source types of parameters and results from debug information. The IR alone does not say whether
// a number is signed, or which bytes of a struct are padding. All sizes and offsets here are in bits.
#pragma once

#include <llvm/IR/DebugInfoMetadata.h>

#include <string>
#include <vector>

namespace saber::solver {

// Null stands for `void`.
using SourceType = const llvm::DIType*;

enum class Category : std::uint8_t {
  Unsigned,
  Signed,
  Boolean,
  Character,  // plain `char`, which saber counts from 0 to 255 although it is signed
  Real,
  Pointer,  // also a reference
  Record,   // a struct, class or union
  Array,
  Incomplete,  // `void`, or a struct that is only declared
  Other,
};

Category categoryOf(SourceType type);
inline bool isInteger(Category category) {
  return category <= Category::Character;
}
inline bool isNumber(Category category) {
  return category <= Category::Real;
}

std::uint64_t widthOf(SourceType type);
// What a pointer points to, or the items of an array.
SourceType elementOf(SourceType type);

// A member, a base class or an item of an array. Only a member has a name.
struct Part {
  std::string name;
  SourceType type;
  std::uint64_t offset;
  std::uint64_t width;  // less than that of its type for a bit-field
};
std::vector<Part> partsOf(SourceType recordOrArray);

// Whether equal bytes mean equal values of the two types, also behind pointers.
bool haveSameMeaning(SourceType one, SourceType other);

}  // namespace saber::solver
