// Numbers the values of a shape, so that a function with few possible inputs can be given all of them.
#pragma once

#include <cstddef>
#include <optional>

#include "core/shape.h"
#include "core/value.h"

namespace saber::generation {

// The number of values that the shape has, or nothing if there are more than `limit`.
std::optional<std::size_t> countValues(const Shape& shape, std::size_t limit);

// Sets `value` to the shape's value with this number, which must be less than their count.
void setNthValue(Value& value, const Shape& shape, std::size_t number);

}  // namespace saber::generation
