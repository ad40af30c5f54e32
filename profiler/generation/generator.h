// Makes new values of any shape, from boundaries, the constants of the code, and chance.
#pragma once

#include <cstdint>

#include "core/random.h"
#include "core/shape.h"
#include "core/unit.h"
#include "core/value.h"

namespace saber::generation {

enum class Taste : std::uint8_t {
  Plain,  // short lists of small numbers and words, which fit nearly every type and read well
  Any,
};

class Generator {
public:
  Generator(std::uint64_t seed, Constants constants) : random_(seed), constants_(std::move(constants)) {}

  // `depth` counts the lists and pointers around the value; deeper values are smaller.
  void make(Value& value, const Shape& shape, Taste taste, unsigned depth = 0);
  Value make(const Shape& shape, Taste taste);

  void makeNumber(Value& value, const NumberShape& shape, Taste taste, unsigned depth);
  // Without the repair that the shape's rules may need.
  void makeItems(Value& list, const SequenceShape& shape, std::size_t count, Taste taste, unsigned depth);
  void makeObject(Value& value, const ObjectShape& shape, Taste taste, unsigned depth);
  void makeCall(Value& call, const Operation& operation, Taste taste, unsigned depth);
  std::size_t makeLength(Taste taste, unsigned depth);

  Random& random() { return random_; }
  const Constants& constants() const { return constants_; }

private:
  std::int64_t anyInteger(const NumberShape& shape);
  std::int64_t anyCharacter();
  double anyReal(unsigned depth);
  void makeText(Value& list, const NumberShape& element, Taste taste);

  Random random_;
  Constants constants_;
};

// Longer lists cost more than they find.
inline constexpr std::size_t kMaxLength = 600;

}  // namespace saber::generation
