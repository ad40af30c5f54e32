#include "profiler/assumed/cell_type.h"

#include <algorithm>

namespace saber::profiler::assumed {

using Kind = CellType::Kind;

std::size_t CellType::sizeFor(const Value& value) const {
  switch (kind()) {
    case Kind::Unsigned:
    case Kind::Signed:
    case Kind::Real:
      return numberSize();
    case Kind::Pointer:
    case Kind::Stream:
      return sizeof(void*);
    case Kind::Text:
      return std::min<std::size_t>(value.items.size() + 1, detail() == 0 ? SIZE_MAX : detail());
    case Kind::String:
      return sizeof(std::string);
    case Kind::Bytes:
      return detail();
    case Kind::Container:
    case Kind::Mark:
      break;
  }
  return 0;
}

CellShapes::CellShapes() : memory_{MemoryShape{&byType_}} {}

const Shape& CellShapes::object(std::uint32_t size) {
  return objects_.try_emplace(size, Shape{ObjectShape{.assumedSize = size}}).first->second;
}

Shape CellShapes::shapeFor(CellType type) {
  const auto bits = static_cast<std::uint8_t>(8 * type.numberSize());
  switch (type.kind()) {
    case Kind::Unsigned:
    case Kind::Signed:
      return {NumberShape{NumberKind::Integer, bits, type.kind() == Kind::Signed}};
    case Kind::Real:
      return {NumberShape{NumberKind::Real, bits}};
    case Kind::Pointer:
      return {MaybeShape{&object(type.detail())}};
    case Kind::Text:
    case Kind::String:
      return text_;
    case Kind::Stream:
      return {MaybeShape{&text_}};
    case Kind::Bytes:
      return {NumberShape{NumberKind::Integer, 8, false}};
    case Kind::Container:
    case Kind::Mark:
      break;
  }
  return {};
}

const Shape& CellShapes::of(CellType type) {
  const auto [entry, isNew] = byType_.try_emplace(type.bits());
  if (isNew) entry->second = &shapes_.emplace_back(shapeFor(type));
  return *entry->second;
}

}  // namespace saber::profiler::assumed
