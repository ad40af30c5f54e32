// A condition on the inputs of two functions, under which they agree although they differ elsewhere.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/value.h"
#include "evidence/port.h"

namespace saber::evidence {

// A test of one input, or of two.
struct InputTest {
  enum class Kind : std::uint8_t {
    // Of a number, against `bound`:
    AtLeast,
    Above,
    AtMost,
    IsNot,
    IsFinite,
    IsNotNull,
    // Of a list or a text:
    SizeAtLeast,
    SizeAtMost,
    ItemsAtLeast,
    IsSorted,
    IsDistinct,
    IsDigits,
    IsLowercase,
    IsLetters,
    IsPrintable,
    IsAscii,
    // Of two inputs:
    AtMostOther,
    BelowOther,
    IsNotOther,
    IsAsLongAsOther,
  };
  Kind kind{};
  std::int64_t bound = 0;

  bool takesTwoInputs() const { return kind >= Kind::AtMostOther; }
  // A test of a number or a list fails for a null pointer.
  bool passes(const Value& input, const Value& other) const;
  SABER_SERIALIZE(kind, bound)
};

struct Clause {
  InputTest test;
  // For each of the two functions: its names for the input and for the other input, if the test has one.
  std::array<std::array<Port, 2>, 2> ports;
  SABER_SERIALIZE(test, ports)
};

struct Condition {
  std::vector<Clause> clauses;  // all of them must hold
  // It is of a kind that contracts usually have: a sign, a range, emptiness, an order or an alphabet.
  bool isPrecondition = false;
  SABER_SERIALIZE(clauses, isPrecondition)
};

}  // namespace saber::evidence
