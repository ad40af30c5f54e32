// A shape describes the set of values that a type can hold, such as "a sorted sequence of integers".
// Generating, converting and printing values use shapes, and so do not depend on memory layout. Shapes point
// to each other and may form cycles. The code that creates a shape owns it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "core/type.h"
#include "core/value.h"

namespace saber {

struct Shape;

enum class NumberKind : std::uint8_t { Boolean, Character, Integer, Real, Enum };

struct NumberShape {
  NumberKind kind = NumberKind::Integer;
  std::uint8_t bits = 32;  // at most 64: wider types are given only 64-bit values
  bool isSigned = true;    // false for `char`
  std::vector<Enumerator> enumerators;
  bool isByte = false;  // a character type that holds numbers, such as uint8_t
};

enum class Arrangement : std::uint8_t {
  AsGiven,
  Sorted,     // std::set, std::map
  Unordered,  // a hash container: stored sorted, and compared without regard to order
};

struct SequenceShape {
  const Shape* element = nullptr;
  Arrangement arrangement = Arrangement::AsGiven;
  bool unique = false;       // no two equal items, or no two equal keys if `keyed`
  bool keyed = false;        // a map: each item is a {key, value} record
  bool zeroFree = false;     // no item is 0, as in a C string
  bool rectangular = false;  // its items are sequences that all have the same length
  std::optional<std::uint32_t> length;
};

struct Member {
  std::string name;
  const Shape* shape = nullptr;
};

// A struct, a pair or a tuple. The members of its base classes come first, as if they were its own.
struct RecordShape {
  std::string name;
  std::vector<Member> members;
  std::vector<std::string> ancestry;  // the chain of first bases from the root, ending with the class itself
};

// An optional, or a pointer to a single object. Its value is either Nothing or directly a value of `inner`.
struct MaybeShape {
  const Shape* inner = nullptr;
};

// A function that makes or changes an object.
struct Operation {
  Hash key = 0;
  std::string name;
  std::vector<Member> parameters;
};

// An object that is not given field by field. Its values have the kind Calls, Snapshot or Assumed.
struct ObjectShape {
  std::string name;
  std::vector<Operation> makers;  // constructors and factories
  std::vector<Operation> steps;   // methods that change it
  std::vector<Value> snapshots;
  // Set if the object may also lie in assumed memory. It is the distance between two such objects in an
  // array.
  std::optional<std::uint32_t> assumedSize;
};

// The contents of assumed memory. Its values have the kind Memory.
struct MemoryShape {
  // This bit of a Cell's tag says that the function under test read the cell itself, and not through a
  // callee. The other bits are the cell's type.
  static constexpr std::uint32_t kReadDirectly = 1U << 31U;

  const std::unordered_map<std::uint32_t, const Shape*>* shapesByType = nullptr;

  // The shape of a Cell's value. It is opaque if no call has met the cell's type yet.
  const Shape& shapeOf(const Value& cell) const;
};

// A type that saber cannot look into. Its only value is Unknown.
struct OpaqueShape {
  std::string name;
};

struct Shape {
  std::variant<OpaqueShape, NumberShape, SequenceShape, RecordShape, MaybeShape, ObjectShape, MemoryShape>
      form;

  template <class Form>
  const Form* as() const {
    return std::get_if<Form>(&form);
  }
};

// The inner shape of a MaybeShape, or else the shape itself.
const Shape& withoutMaybe(const Shape& shape);

// Whether it is a sequence of one-byte characters.
bool isText(const Shape& shape);

// Zero, empty or Nothing. For an object, a call of its first maker with the simplest arguments.
Value simplestValue(const Shape& shape);

}  // namespace saber
