#include "layout/type_layout.h"

#include <algorithm>

#include "layout/catalog.h"

namespace saber::layout {
namespace {

const Value kNothing;

}  // namespace

bool Layout::buildMany(std::span<const Value> values, std::byte* at, Memory& memory) const {
  for (const Value& value : values) {
    if (!build(value, at, memory)) return false;
    at += size;
  }
  return true;
}

void Layout::readMany(const std::byte* at, std::span<Value> values, Reading& reading) const {
  for (Value& value : values) {
    read(at, value, reading);
    at += size;
  }
}

TypeLayout::TypeLayout(Catalog& catalog, TypeRef type) {
  size = type->size;
  alignment = std::max<std::size_t>(type->alignment, 1);
  catalog.enter(type, *this);
}

const Value& itemOrNothing(const Value& value, std::size_t index) {
  return index < value.items.size() ? value.items[index] : kNothing;
}

}  // namespace saber::layout
