// Lets a caller take over the building and reading of some types. The layouts of library containers are then
// used as always, but their items are left to the caller if they are pointers or the user's own types.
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
