// The value of a std::priority_queue is the sorted sequence of its items. Their arrangement in the heap
// depends on the order in which they were pushed, so it is left out.
#include <algorithm>

#include "layout/library/container.h"
#include "layout/sequence_layout.h"

namespace saber::layout {
namespace {

// {container, comparator}
class PriorityQueueLayout final : public SequenceLayout {
public:
  PriorityQueueLayout(Catalog& catalog, TypeRef type)
      : SequenceLayout(catalog, type),
        type_(type),
        container_(catalog.of(catalog.argument(type, 1))),
        comparator_(catalog.argument(type, 2)),
        hasSmallestOnTop_(comparator_->templateName == "std::greater") {
    setElement(catalog.of(catalog.argument(type, 0))).arrangement = Arrangement::Sorted;
    parts.push_back(&container_);
    comparesItems_ = (hasSmallestOnTop_ || comparator_->templateName == "std::less") &&
                     takesKeys(catalog, comparator_, type);
    hidesState = comparator_->size > 1;
  }

  void finish() override {
    if (!comparesItems_ || !element().isOrdered())
      refusal = {Cause::UnknownComparator, {type_->name, comparator_->name}};
  }

  // A sequence that is sorted from the top down is a heap.
  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    Value heap = value;
    std::sort(heap.items.begin(), heap.items.end(), [&](const Value& left, const Value& right) {
      return hasSmallestOnTop_ ? element().compare(left, right) < 0 : element().compare(left, right) > 0;
    });
    return container_.build(heap, at, memory);
  }

  void read(const std::byte* at, Value& value, Reading& reading) const override {
    container_.read(at, value, reading);
    if (value.isList()) sortItems(value);
  }

private:
  TypeRef type_;
  const TypeLayout& container_;
  TypeRef comparator_;
  bool hasSmallestOnTop_;
  bool comparesItems_;
};

const TypeLayout& priorityQueue(Catalog& catalog, TypeRef type) {
  const TypeRef container = catalog.argument(type, 1);
  const bool isUsual = container->templateName == "std::vector" || container->templateName == "std::deque";
  if (!isUsual || container->size == 0) return catalog.refuse(type);
  const TypeRef item = catalog.argument(type, 0);
  if (item->size == 0) return catalog.refuse(type, Cause::HoldsUndefined, item->name);
  return catalog.make<PriorityQueueLayout>(catalog, type);
}

const Recogniser kPriorityQueue{{"std::priority_queue"}, priorityQueue};

}  // namespace
}  // namespace saber::layout
