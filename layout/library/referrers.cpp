// std::reference_wrapper and the insert iterators. Each starts with a pointer that is never null, and its
// value is that of the object or container that it points to.
#include <map>

#include "layout/language/pointers.h"

namespace saber::layout {
namespace {

// {container, iterator}. It is built to insert at the end.
class InserterLayout final : public PointeeLayout {
public:
  InserterLayout(Catalog& catalog, TypeRef type)
      : PointeeLayout(catalog, type, catalog.argument(type, 0)),
        container_(catalog.argument(type, 0)),
        itemSize_(catalog.argument(container_, 0)->size) {}

  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    if (!PointeeLayout::build(value, at, memory)) return false;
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

const TypeLayout& referrer(Catalog& catalog, TypeRef type) {
  if (type->size != kWord) return catalog.refuse(type, Cause::RefersToUnknown);
  return referenceLayout(catalog, type, catalog.argument(type, 0));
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
