#pragma once

#include <span>
#include <string_view>

#include "core/random.h"
#include "core/shape.h"
#include "core/value.h"

namespace saber::metamorphic {

struct Transformer {
  std::string_view name;
  std::string_view phrase;  // with {} for the inputs
  // For a number or a sequence. False if it does not apply, or if the result lies outside the shape.
  bool (*change)(Value& value, const Shape& shape, Random& random);

  // For any shape: the parts of records and the arguments that make objects are each changed. False if the
  // value stays as it was.
  bool apply(Value& value, const Shape& shape, Random& random) const;
};

std::span<const Transformer> transformers();

}  // namespace saber::metamorphic
