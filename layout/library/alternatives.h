// The base class for the layouts of types that hold one of several alternatives. Their value is a record: the
// index of the active alternative, and then a member for each alternative. Only the active one is built.
#pragma once

#include <string>
#include <vector>

#include "layout/type_layout.h"

namespace saber::layout {

class AlternativesLayout : public TypeLayout {
public:
  using TypeLayout::TypeLayout;

protected:
  // Must be called once, before any other use. The alternatives become `parts`.
  void setAlternatives(std::string name, std::vector<const TypeLayout*> alternatives);

  std::size_t activeIndex(const Value& value) const { return itemOrNothing(value, 0).bits % parts.size(); }
  bool buildActive(const Value& value, std::byte* at, Memory& memory) const;

private:
  Shape index_;
};

}  // namespace saber::layout
