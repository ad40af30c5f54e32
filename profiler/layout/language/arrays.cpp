// T[N] and std::array.
#include <algorithm>

#include "profiler/layout/catalog.h"
#include "profiler/layout/sequence_layout.h"

namespace saber::layout {
namespace {

// In bytes. Larger ones are windows and hash tables, and making or reading them would be all of a call's
// time.
constexpr std::size_t kLargestArray = 16 << 10;

class ArrayLayout final : public SequenceLayout {
public:
  ArrayLayout(Catalog& catalog, TypeRef type, TypeRef item, std::size_t count)
      : SequenceLayout(catalog, type), count_(count) {
    hold(catalog.of(item)).length = count;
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
    if (const Descent descent{value, count_, reading}) {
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
  if (type->size > kLargestArray) return catalog.leaveZero(type, "is too long to be a value");
  return catalog.make<ArrayLayout>(catalog, type, item, count);
}

const TypeLayout& builtIn(Catalog& catalog, TypeRef type) {
  if (type->count == 0) return catalog.refuse(type, "is an array of unknown length");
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
