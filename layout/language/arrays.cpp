// The layouts of T[N] and std::array.
#include <algorithm>

#include "layout/catalog.h"
#include "layout/sequence_layout.h"

namespace saber::layout {
namespace {

// In bytes. Larger arrays are compression windows and hash tables, and building or reading them would take
// most of a call's time.
constexpr std::size_t kLargestArray = 16 << 10;

class ArrayLayout final : public SequenceLayout {
public:
  ArrayLayout(Catalog& catalog, TypeRef type, TypeRef item, std::size_t count)
      : SequenceLayout(catalog, type), count_(count) {
    setElement(catalog.of(item)).length = count;
  }

  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    const std::size_t given = std::min(value.items.size(), count_);
    if (!element().buildMany({value.items.data(), given}, at, memory)) return false;
    for (std::size_t index = given; index < count_; ++index) {
      if (!element().build(itemOrNothing(value, index), at + index * element().size, memory)) return false;
    }
    return true;
  }

  void read(const std::byte* at, Value& value, Reading& reading) const override {
    if (const NestedRead nested{value, count_, reading}) {
      value.setItems(ValueKind::List, count_);
      element().readMany(at, value.items, reading);
    }
  }

  bool isOrdered() const override { return element().isOrdered(); }

private:
  std::size_t count_;
};

const TypeLayout& array(Catalog& catalog, TypeRef type, TypeRef item, std::size_t count) {
  if (count * item->size > type->size) return catalog.refuse(type);
  if (type->size > kLargestArray) return catalog.leaveZero(type, Cause::ArrayTooLong);
  return catalog.make<ArrayLayout>(catalog, type, item, count);
}

const TypeLayout& builtIn(Catalog& catalog, TypeRef type) {
  if (type->count == 0) return catalog.refuse(type, Cause::ArrayOfUnknownLength);
  return array(catalog, type, catalog.completed(type.target()), type->count);
}

const TypeLayout& standard(Catalog& catalog, TypeRef type) {
  if (type->valueArguments.empty()) return catalog.refuse(type);
  return array(catalog, type, catalog.argument(type, 0), type->valueArguments[0]);
}

const Recogniser kBuiltIn{{TypeKind::Array}, builtIn};
const Recogniser kStandard{{"std::array"}, standard};

}  // namespace
}  // namespace saber::layout
