// Test-case minimisation: reduces an input that shows something, such as a difference between two functions,
// to a short and simple one that is easy to read in a report.
#pragma once

#include "core/function_ref.h"
#include "core/shape.h"
#include "core/value.h"

namespace saber::generation {

// Makes the input as short and simple as it can while `stillShows` returns true, within a bounded number of
// tries. `stillShows` may normalise the candidate. `shape` describes the values that the input's type can
// hold.
void shrink(Value& input, const Shape& shape, FunctionRef<bool(Value&)> stillShows);

}  // namespace saber::generation
