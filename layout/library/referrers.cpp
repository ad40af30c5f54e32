// std::reference_wrapper and the insert iterators. Each starts with a pointer that is never null, and its
// value is that of the object or container that it points to.
#include <algorithm>
#include <map>
#include <set>

#include "layout/language/pointers.h"
#include "layout/language/record_fields.h"

namespace saber::layout {
namespace {

class ReferrerLayout : public TypeLayout {
public:
  ReferrerLayout(Catalog& catalog, TypeRef type)
      : TypeLayout(catalog, type), target_(catalog.of(catalog.argument(type, 0))) {
    shapedLike = &target_;
    parts.push_back(&target_);
    // The object may be of a derived class.
    hidesState = flatten(catalog, catalog.argument(type, 0)).hasVtable;
  }

  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    std::byte* block = memory.allocate(target_.size, target_.alignment);
    store(at, block);
    return block != nullptr && target_.build(value, block, memory);
  }

  void read(const std::byte* at, Value& value, Reading& reading) const override {
    if (!isReadable(loadPointer(at), target_.size, reading)) return markBroken(value, reading);
    if (const NestedRead nested{value, 1, reading}) target_.read(loadPointer(at), value, reading);
  }

private:
  const TypeLayout& target_;
};

// {container, iterator}. It is built to insert at the end.
class InserterLayout final : public ReferrerLayout {
public:
  InserterLayout(Catalog& catalog, TypeRef type)
      : ReferrerLayout(catalog, type),
        container_(catalog.argument(type, 0)),
        itemSize_(catalog.argument(container_, 0)->size) {}

  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    if (!ReferrerLayout::build(value, at, memory)) return false;
    storeEnd(at + kWord, size - kWord, loadPointer(at));
    return true;
  }

private:
  void storeEnd(std::byte* iterator, std::size_t iteratorSize, std::byte* container) const {
    const std::string& name = container_->templateName;
    if (name == "std::vector") {
      std::memcpy(iterator, container + iteratorSize, iteratorSize);
    } else if (name == "std::deque") {
      std::memcpy(iterator, container + container_->size - iteratorSize, iteratorSize);
    } else if (name == "std::basic_string") {
      store(iterator, loadPointer(container) + load<std::size_t>(container + kWord) * itemSize_);
    } else if (name == "std::list") {
      store(iterator, container);
    } else if (!name.starts_with("std::unordered_")) {  // the end of a hash table is null
      store(iterator, container + container_->size - sizeof(std::_Rb_tree_header));
    }
  }

  TypeRef container_;
  std::size_t itemSize_;
};

// Whether every object of `type` leads to a `referrer`, so that building one would never end.
bool alwaysHolds(Catalog& catalog, TypeRef type, TypeRef referrer, std::set<TypeRef>& seen) {
  type = catalog.completed(type);
  if (type == referrer) return true;
  if (!seen.insert(type).second) return false;
  if (type->templateName == "std::reference_wrapper")
    return alwaysHolds(catalog, catalog.argument(type, 0), referrer, seen);
  if (type->kind == TypeKind::Array || type->kind == TypeKind::Reference)
    return alwaysHolds(catalog, type.target(), referrer, seen);
  return std::ranges::any_of(type->fields, [&](const Field& field) {
    return alwaysHolds(catalog, type.sibling(field.type), referrer, seen);
  });
}

const TypeLayout& referrer(Catalog& catalog, TypeRef type) {
  const TypeRef target = catalog.argument(type, 0);
  if (type->size != kWord || !canBePointedTo(*target)) return catalog.refuse(type, Cause::RefersToUnknown);
  if (std::set<TypeRef> seen; alwaysHolds(catalog, target, type, seen))
    return catalog.refuse(type, Cause::RefersToHolder);
  return catalog.make<ReferrerLayout>(catalog, type);
}

const TypeLayout& inserter(Catalog& catalog, TypeRef type) {
  const TypeRef container = catalog.argument(type, 0);
  if (!container->name.starts_with("std::") || container->size == 0) return catalog.refuse(type);
  return catalog.make<InserterLayout>(catalog, type);
}

const Recogniser kReferrers{
    {"std::reference_wrapper", "std::back_insert_iterator", "std::front_insert_iterator"}, referrer};
const Recogniser kInserter{{"std::insert_iterator"}, inserter};

}  // namespace
}  // namespace saber::layout
