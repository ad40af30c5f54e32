// A shape is the set of values that a type can hold. Generation, conversion and printing work on shapes and
// know nothing of memory. Shapes refer to each other by pointer and may form cycles; their maker owns them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/type.h"
#include "core/value.h"

namespace saber {

struct Shape;

enum class NumberKind : std::uint8_t { Boolean, Character, Integer, Real, Enum };

struct NumberShape {
  NumberKind kind = NumberKind::Integer;
  std::uint8_t bits = 32;  // at most 64: wider types hold the values of the 64-bit one
  bool isSigned = true;    // false for `char`
  std::vector<Enumerator> enumerators;
};

enum class Arrangement : std::uint8_t {
  AsGiven,
  Sorted,     // std::set, std::map
  Unordered,  // held sorted, and compared with other sequences whatever their order
};

struct SequenceShape {
  const Shape* element = nullptr;
  Arrangement arrangement = Arrangement::AsGiven;
  bool unique = false;       // no two equal items, or no two equal keys if `keyed`
  bool keyed = false;        // a map: each item is a {key, value} record
  bool zeroFree = false;     // a C string
  bool rectangular = false;  // its items are sequences of one length
  std::optional<std::uint32_t> length;
};

struct Member {
  std::string name;
  const Shape* shape = nullptr;
};

// Also pairs and tuples. The members of bases come first, flattened.
struct RecordShape {
  std::string name;
  std::vector<Member> members;
  std::vector<std::string> ancestry;  // the chain of first bases from the root, ending with the class itself
};

// Nothing, or a value of `inner`, unwrapped: an optional, or a pointer to one thing.
struct MaybeShape {
  const Shape* inner = nullptr;
};

// A function that makes or changes an object.
struct Operation {
  Hash key = 0;
  std::string name;
  std::vector<Member> parameters;
};

// An object with invariants. Its values are Calls or a Snapshot.
struct ObjectShape {
  std::string name;
  std::vector<Operation> makers;
  std::vector<Operation> steps;
  std::vector<Value> snapshots;
};

// Has the one value Unknown.
struct OpaqueShape {
  std::string name;
};

struct Shape {
  std::variant<OpaqueShape, NumberShape, SequenceShape, RecordShape, MaybeShape, ObjectShape> form;

  template <class Form>
  const Form* as() const {
    return std::get_if<Form>(&form);
  }
};

// What it is when it is not Nothing.
const Shape& withoutMaybe(const Shape& shape);

// Whether it is a sequence of one-byte characters.
bool isText(const Shape& shape);

// Zero, empty or Nothing; for an object, its first maker with such arguments.
Value simplestValue(const Shape& shape);

}  // namespace saber
