// Values as the checkers see them: their numbers in a row.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "core/value.h"

namespace saber::metamorphic {

struct Series {
  std::vector<double> numbers;
  std::size_t length = 0;  // the items of its outermost sequences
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

  // Reals within rounding errors, and whole numbers exactly.
  bool isClose(double left, double right) const;
  // What was added to every number, or what every number was multiplied by, if there is one such.
  std::optional<double> offset() const;
  std::optional<double> ratio() const;
  // Pearson's. Nothing for series that are constant, too short or of different lengths.
  std::optional<double> correlation() const;
  std::ptrdiff_t growth() const;
};

}  // namespace saber::metamorphic
