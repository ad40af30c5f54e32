// Lets a caller take over the building and reading of pointers and of the user's own types. Numbers and
// library containers keep their usual layouts, so the caller gets only the items of a `std::vector<Node*>`.
#pragma once

#include <compare>

#include "core/unit.h"
#include "layout/layout.h"

namespace saber::layout {

class Delegate {
public:
  virtual ~Delegate() = default;
  virtual Shape shapeOf(TypeRef type) = 0;
  virtual bool build(TypeRef type, const Value& value, std::byte* at) = 0;
  virtual void read(TypeRef type, const std::byte* at, Value& value) = 0;
  // Orders two values of a pointer type as the pointers that are built from them.
  virtual std::weak_ordering comparePointers(const Value& left, const Value& right) = 0;
};

}  // namespace saber::layout
