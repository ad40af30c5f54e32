#include <algorithm>

#include "layout/catalog.h"
#include "layout/library/alternatives.h"

namespace saber::layout {
namespace {

// With more alternatives the index is wider than a byte.
constexpr std::size_t kMostAlternatives = 254;

// {union of the alternatives, index}
class VariantLayout final : public AlternativesLayout {
public:
  VariantLayout(Catalog& catalog, TypeRef type, std::size_t indexOffset)
      : AlternativesLayout(catalog, type), indexOffset_(indexOffset) {
    std::vector<const TypeLayout*> alternatives;
    for (const TypeId argument : type->arguments) alternatives.push_back(&catalog.of(type.sibling(argument)));
    setAlternatives(type->templateName, std::move(alternatives));
  }

  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    store(at + indexOffset_, static_cast<std::uint8_t>(activeIndex(value)));
    return buildActive(value, at, memory);
  }

  // The inactive alternatives read as their simplest values, so that equal variants have equal values.
  void read(const std::byte* at, Value& value, Reading& reading) const override {
    const std::size_t active = load<std::uint8_t>(at + indexOffset_);
    if (active >= parts.size()) return markBroken(value, reading);
    const NestedRead nested{value, 1 + parts.size(), reading};
    if (!nested) return;
    value.setItems(ValueKind::Record, 1 + parts.size());
    value.items[0].setNatural(active);
    for (std::size_t index = 0; index < parts.size(); ++index) {
      if (index != active) value.items[1 + index] = simplestValue(parts[index]->shape);
    }
    parts[active]->read(at, value.items[1 + active], reading);
  }

private:
  std::size_t indexOffset_;
};

const TypeLayout& variant(Catalog& catalog, TypeRef type) {
  std::size_t largest = 0;
  std::size_t alignment = 1;
  for (std::size_t index = 0; index < type->arguments.size(); ++index) {
    const TypeRef alternative = catalog.argument(type, index);
    if (alternative->size == 0) return catalog.refuse(type, Cause::HoldsUndefined, alternative->name);
    largest = std::max<std::size_t>(largest, alternative->size);
    alignment = std::max<std::size_t>(alignment, alternative->alignment);
  }
  const std::size_t indexOffset = roundUp(largest, alignment);
  if (largest == 0 || type->arguments.size() > kMostAlternatives || type->size != indexOffset + alignment)
    return catalog.refuse(type);
  return catalog.make<VariantLayout>(catalog, type, indexOffset);
}

const Recogniser kVariant{{"std::variant"}, variant};

}  // namespace
}  // namespace saber::layout
