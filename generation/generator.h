// Generates random input values for the functions under test. It works from a Shape, the description of the
// values that a type can hold, and draws on boundary values, on the constants in the function's code, and on
// a seeded random number generator.
#pragma once

#include <cstdint>

#include "core/random.h"
#include "core/shape.h"
#include "core/unit.h"
#include "core/value.h"

namespace saber::generation {

enum class InputStyle : std::uint8_t {
  Plain,  // short lists of small numbers and words, which fit nearly every type and read well
  Any,
};

class Generator {
public:
  Generator(std::uint64_t seed, Constants constants) : random_(seed), constants_(std::move(constants)) {}

  // `depth` counts the lists and pointers around the value; deeper values are smaller.
  void make(Value& value, const Shape& shape, InputStyle style, unsigned depth = 0);
  Value make(const Shape& shape, InputStyle style);

  void makeNumber(Value& value, const NumberShape& shape, InputStyle style, unsigned depth);
  // Fills the list with random items. The caller must then call `repairList` to enforce the shape's rules.
  void makeItems(Value& list, const SequenceShape& shape, std::size_t count, InputStyle style,
                 unsigned depth);
  void makeObject(Value& value, const ObjectShape& shape, InputStyle style, unsigned depth);
  void makeCall(Value& call, const Operation& operation, InputStyle style, unsigned depth);
  std::size_t makeLength(InputStyle style, unsigned depth);

  Random& random() { return random_; }
  const Constants& constants() const { return constants_; }

private:
  std::int64_t anyInteger(const NumberShape& shape);
  std::int64_t anyCharacter();
  double anyReal(unsigned depth);
  void makeAssumed(Value& value, std::uint32_t size, InputStyle style);
  void makeText(Value& list, const NumberShape& element, InputStyle style);

  Random random_;
  Constants constants_;
  unsigned openRecords_ = 0;       // the records that `make` is filling
  std::size_t nestedRecords_ = 0;  // those that it has made within the outermost one
};

// The blocks of assumed memory from this number on are the program's own functions and globals.
inline constexpr std::uint32_t kFirstSymbolBlock = 1U << 31U;
// An assumed pointer is moved by whole objects, but by at most this many bytes at a time.
inline constexpr std::uint32_t kLargestStep = 4096;

// The maximum length of a generated list. Longer lists cost more time than the differences that they find are
// worth.
inline constexpr std::size_t kMaxLength = 600;

}  // namespace saber::generation
