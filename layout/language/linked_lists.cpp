#include "layout/language/linked_lists.h"

#include <algorithm>

#include "layout/language/records.h"
#include "layout/sequence_layout.h"

namespace saber::layout {
namespace {

// Back links, tails and counts are not part of the value, but are checked on reading. Otherwise a function
// that forgets to update them would look the same as one that does.

class LinkedListLayout final : public SequenceLayout {
public:
  LinkedListLayout(Catalog& catalog, TypeRef type, const Pointer& head, const Links& links)
      : SequenceLayout(catalog, type), head_(head), next_(*asPointer(catalog, links.next->type)) {
    if (links.previous) previousOffset_ = links.previous->offset();
    const PlacedMember payload = payloadOf(catalog, head.pointee);
    setElement(*payload.layout);
    // The node's own layout knows whether it may be built, and has the payload among its parts.
    const TypeLayout& node = catalog.of(head.pointee);
    parts = {&node};
    chain_ = {node.size, node.alignment, links.next->offset(), payload.offset};
  }

  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    std::byte* last = nullptr;
    for (const Value& item : value.items) {
      std::byte* node = buildNode(chain_, item, memory);
      if (node == nullptr) return false;
      const bool linked = last == nullptr ? head_.point(at, node, memory)
                                          : next_.point(last + chain_.nextOffset, node, memory);
      if (!linked) return false;
      if (previousOffset_) store(node + *previousOffset_, last);
      last = node;
    }
    return true;
  }

  void read(const std::byte* at, Value& value, Reading& reading) const override {
    const std::byte* last = loadPointer(at);
    readChain(chain_, last, nullptr, value, reading);
    if (!previousOffset_ || value.items.empty()) return;
    while (const std::byte* node = loadPointer(last + chain_.nextOffset)) {
      if (loadPointer(node + *previousOffset_) != last) return markBroken(value, reading);
      last = node;
    }
  }

private:
  Pointer head_;
  Pointer next_;
  Chain chain_;
  std::optional<std::size_t> previousOffset_;
};

class ListHeaderLayout final : public TypeLayout {
public:
  template <class... Entry>
  ListHeaderLayout(Catalog& catalog, const FieldGroup& group, Entry&... entry)
      : TypeLayout(entry...),
        list_(catalog.of(group.field.type)),
        headOffset_(group.field.offset()),
        nextOffset_(linksOf(catalog, asPointer(catalog, group.field.type)->pointee).next->offset()) {
    if (group.tail) tailOffset_ = group.tail->offset();
    if (group.length) length_.emplace(*group.length);
    shapedLike = &list_;
    parts.push_back(&list_);
  }

  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    if (!list_.build(value, at + headOffset_, memory)) return false;
    if (length_) length_->set(at, std::min(value.items.size(), length_->most()));
    if (tailOffset_ && !value.items.empty()) store(at + *tailOffset_, lastNode(at));
    return true;
  }

  void read(const std::byte* at, Value& value, Reading& reading) const override {
    list_.read(at + headOffset_, value, reading);
    if (!value.isList()) return;
    const bool countIsWrong = length_ && length_->get(at) != value.items.size();
    // Many queues leave the tail as it was when they become empty.
    const bool tailIsWrong =
        tailOffset_ && !value.items.empty() && loadPointer(at + *tailOffset_) != lastNode(at);
    if (countIsWrong || tailIsWrong) markBroken(value, reading);
  }

private:
  const std::byte* lastNode(const std::byte* at) const {
    const std::byte* last = loadPointer(at + headOffset_);
    while (const std::byte* node = loadPointer(last + nextOffset_)) last = node;
    return last;
  }

  const TypeLayout& list_;
  std::size_t headOffset_;
  std::size_t nextOffset_;
  std::optional<std::size_t> tailOffset_;
  std::optional<Counter> length_;
};

}  // namespace

TypeLayout* linkedListLayout(Catalog& catalog, TypeRef type, const Pointer& pointer) {
  const Links links = linksOf(catalog, pointer.pointee);
  return links.isList() ? &catalog.make<LinkedListLayout>(catalog, type, pointer, links) : nullptr;
}

TypeLayout& listHeaderLayout(Catalog& catalog, const FieldGroup& group, std::optional<TypeRef> whole) {
  if (whole) return catalog.make<ListHeaderLayout>(catalog, group, catalog, *whole);
  return catalog.make<ListHeaderLayout>(catalog, group);
}

}  // namespace saber::layout
