// Lists the parts of a value, for code that picks one of them and changes it in place.
#pragma once

#include <vector>

#include "core/shape.h"
#include "core/value.h"

namespace saber::generation {

struct Part {
  Value* value = nullptr;
  const Shape* shape = nullptr;  // never a MaybeShape
};

// Returns the value and its parts, parents first, without null pointers and the characters of texts. Changing
// a part invalidates the parts inside it.
std::vector<Part> partsOf(Value& value, const Shape& shape);

// Like `partsOf`, but only the parts that are `wanted`, and none that lies inside another such part.
std::vector<Part> outermostParts(Value& value, const Shape& shape, bool (*wanted)(const Part&));

}  // namespace saber::generation
