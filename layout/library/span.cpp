// std::span and std::initializer_list: a pointer, and a length unless the type fixes it.
#include <optional>

#include "layout/catalog.h"
#include "layout/sequence_layout.h"

namespace saber::layout {
namespace {

class SpanLayout final : public SequenceLayout {
public:
  SpanLayout(Catalog& catalog, TypeRef type, std::optional<std::uint32_t> length)
      : SequenceLayout(catalog, type), length_(length) {
    setElement(catalog.of(catalog.argument(type, 0))).length = length;
  }

  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    const std::size_t count = length_.value_or(value.items.size());
    std::byte* block = nullptr;
    if (count == value.items.size()) {
      block = buildArray(value.items, count, memory);
    } else {
      std::vector<Value> fitted = value.items;
      fitted.resize(count);
      block = buildArray(fitted, count, memory);
    }
    store(at, block);
    if (!length_) store(at + kWord, count);
    return block != nullptr;
  }

  void read(const std::byte* at, Value& value, Reading& reading) const override {
    readArray(loadPointer(at), length_ ? *length_ : load<std::size_t>(at + kWord), value, reading);
  }

private:
  std::optional<std::uint32_t> length_;
};

const TypeLayout& span(Catalog& catalog, TypeRef type) {
  if (catalog.argument(type, 0)->size == 0) return catalog.refuse(type);
  if (type->size == 2 * kWord) return catalog.make<SpanLayout>(catalog, type, std::nullopt);
  if (type->size != kWord || type->valueArguments.empty()) return catalog.refuse(type);
  return catalog.make<SpanLayout>(catalog, type, static_cast<std::uint32_t>(type->valueArguments[0]));
}

const Recogniser kSpan{{"std::span", "std::initializer_list"}, span};

}  // namespace
}  // namespace saber::layout
