// Flattens a value into a series of numbers, and computes how two series relate: their offset, ratio and
// correlation. The checkers of metamorphic testing (checkers.h) use these to compare the outputs of two
// calls.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/value.h"

namespace saber::metamorphic {

struct Series {
  std::vector<double> numbers;
  std::size_t length = 0;  // the number of items in its outermost sequences
  bool hasSequence = false;
  bool hasReals = false;

  void add(const Value& value);
  void clear();

  bool isScalar() const { return !hasSequence && numbers.size() == 1; }
  bool isFinite() const;
};

// One series before and after a transformation.
struct Change {
  const Series& before;
  const Series& after;

  // Compares floating-point numbers within rounding errors, and whole numbers exactly.
  bool isClose(double left, double right) const;
  // These return the constant that was added to every number, or that every number was multiplied by, if
  // there is one.
  std::optional<double> offset() const;
  std::optional<double> ratio() const;
  // Returns Pearson's coefficient, or nothing for series that are constant, too short or of different
  // lengths.
  std::optional<double> correlation() const;
  std::ptrdiff_t growth() const;
};

}  // namespace saber::metamorphic
