#include "layout/library/associative.h"

#include <algorithm>

#include "layout/library/container.h"
#include "layout/members_layout.h"

namespace saber::layout {
namespace {

bool isMap(TypeRef type) {
  return type->templateName.ends_with("map");
}

// Computes the layout of a map's entry here, because the debug information may only declare the std::pair.
const TypeLayout& entryLayout(Catalog& catalog, const TypeLayout& key, const TypeLayout& value) {
  auto& entry = catalog.make<MembersLayout>();
  const std::size_t valueOffset = roundUp(key.size, value.alignment);
  entry.setMembers("std::pair", {{"first", 0, &key}, {"second", valueOffset, &value}});
  entry.alignment = std::max(key.alignment, value.alignment);
  entry.size = roundUp(valueOffset + value.size, entry.alignment);
  return entry;
}

}  // namespace

AssociativeLayout::AssociativeLayout(Catalog& catalog, TypeRef type, Arrangement arrangement)
    : SequenceLayout(catalog, type),
      type_(type),
      isMap_(isMap(type)),
      isUnique_(type->templateName.find("multi") == std::string::npos),
      key_(&catalog.of(catalog.argument(type, 0))) {
  SequenceShape& sequence =
      setElement(isMap_ ? entryLayout(catalog, *key_, catalog.of(catalog.argument(type, 1))) : *key_);
  sequence.arrangement = arrangement;
  sequence.unique = isUnique_;
  sequence.keyed = isMap_;
}

const TypeLayout* AssociativeLayout::refuseUnusualEntries(Catalog& catalog, TypeRef type, std::size_t size) {
  if (const TypeLayout* refused = refuseUnusual(catalog, type, size)) return refused;
  const TypeRef value = catalog.argument(type, 1);
  if (!isMap(type) || value->size > 0) return nullptr;
  return &catalog.refuse(type, Cause::HoldsUndefined, value->name);
}

void AssociativeLayout::refuseUnknown(Cause cause, TypeRef policy) {
  if (refusal) return;
  refusal = {cause, {type_->name, policy->name}};
}

bool AssociativeLayout::inKeyOrder(const Value& list, Direction direction,
                                   FunctionRef<bool(const Value&)> visit) const {
  const auto compareKeys = [&](const Value* left, const Value* right) {
    if (direction == Direction::Descending) std::swap(left, right);
    return isMap_ ? key_->compare(itemOrNothing(*left, 0), itemOrNothing(*right, 0))
                  : key_->compare(*left, *right);
  };
  // Equal keys keep their order.
  const auto isBefore = [&](const Value* left, const Value* right) {
    const std::weak_ordering keys = compareKeys(left, right);
    return keys == 0 ? left < right : keys < 0;
  };

  // This is used as a stack, since containers nest. It is static so that building does not allocate.
  static thread_local std::vector<const Value*> pending;
  const std::size_t first = pending.size();
  for (const Value& item : list.items) pending.push_back(&item);
  const auto begin = pending.begin() + static_cast<std::ptrdiff_t>(first);
  const auto isOutOfPlace = [&](const Value* left, const Value* right) {
    return compareKeys(left, right) >= 0;
  };
  if (std::adjacent_find(begin, pending.end(), isOutOfPlace) != pending.end()) {
    std::sort(begin, pending.end(), isBefore);
    if (isUnique_) pending.erase(std::unique(begin, pending.end(), isOutOfPlace), pending.end());
  }
  bool completed = true;
  for (std::size_t index = first; completed && index < pending.size(); ++index)
    completed = visit(*pending[index]);
  pending.resize(first);
  return completed;
}

}  // namespace saber::layout
