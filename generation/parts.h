// Lists and replaces the parts of a value, for code that picks one of them and changes it.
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

// Sets `copy` to `whole` with one part replaced, and repairs it to fit the shape. `part` lies inside `whole`.
// It is changed only during the call, so pointers to the other parts stay valid.
void copyWithPartReplaced(Value& copy, const Value& whole, const Shape& shape, Value& part,
                          Value replacement);

// Returns the items of all rows as one list. That is how a matrix lies behind a pointer to its first item.
Value joinRows(const Value& rows);

}  // namespace saber::generation
