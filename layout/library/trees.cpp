// std::set, std::map and their multi forms: red-black trees.
#include <algorithm>
#include <map>

#include "layout/library/associative.h"
#include "layout/library/container.h"

namespace saber::layout {
namespace {

using Node = std::_Rb_tree_node_base;
// The header's parent is the root, and its left and right are the first and last nodes. It is the container's
// last member.
using Header = std::_Rb_tree_header;

class TreeLayout final : public AssociativeLayout {
public:
  TreeLayout(Catalog& catalog, TypeRef type)
      : AssociativeLayout(catalog, type, Arrangement::Sorted),
        comparator_(policy(catalog, 0)),
        chain_(chainAfter(sizeof(Node))),
        headerOffset_(size - sizeof(Header)) {
    if (comparator_->templateName == "std::greater") direction_ = Direction::Descending;
    comparesKeys_ = (direction_ == Direction::Descending || comparator_->templateName == "std::less") &&
                    takesKeys(catalog, comparator_, type);
    hidesState = comparator_->size > 1;
  }

  void finish() override {
    if (!comparesKeys_ || !key().isOrdered()) refuseUnknown(Cause::UnknownComparator, comparator_);
  }

  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    auto* header = new (at + headerOffset_) Header;
    return inKeyOrder(value, direction_, [&](const Value& item) {
      auto* node = reinterpret_cast<Node*>(buildNode(chain_, item, memory));
      if (node == nullptr) return false;
      const bool isFirst = header->_M_node_count++ == 0;
      std::_Rb_tree_insert_and_rebalance(isFirst, node, header->_M_header._M_right, header->_M_header);
      return true;
    });
  }

  void read(const std::byte* at, Value& value, Reading& reading) const override {
    const std::byte* header = at + headerOffset_;
    const auto count = load<std::size_t>(header + sizeof(Node));
    const NestedRead nested{value, count, reading};
    if (!nested) return;
    value.setItems(ValueKind::List, count);
    std::span<Value> rest = value.items;
    if (!readSubtree(loadPointer(header + offsetof(Node, _M_parent)), kMaxHeight, rest, reading) ||
        !rest.empty()) {
      return markBroken(value, reading);
    }
    sortItems(value);
  }

  // Only in these cases does operator< meet the items in the order that they have in the value.
  bool isOrdered() const override {
    const auto* number = element().shape.as<NumberShape>();
    return comparesKeys_ && direction_ == Direction::Ascending && element().isOrdered() &&
           (number != nullptr ? number->kind != NumberKind::Character
                              : element().hashing() == Hashing::Cached);
  }

private:
  // A red-black tree of Reading::kMaxValues nodes is at most 34 high.
  static constexpr unsigned kMaxHeight = 40;

  // Reads the subtree's items into the start of `rest`, and removes them from that span.
  bool readSubtree(const std::byte* node, unsigned height, std::span<Value>& rest, Reading& reading) const {
    if (node == nullptr) return true;
    if (height == 0 || !isReadable(node, chain_.nodeSize, reading)) return false;
    if (!readSubtree(loadPointer(node + offsetof(Node, _M_left)), height - 1, rest, reading) ||
        rest.empty()) {
      return false;
    }
    element().read(node + chain_.itemOffset, rest.front(), reading);
    rest = rest.subspan(1);
    return readSubtree(loadPointer(node + offsetof(Node, _M_right)), height - 1, rest, reading);
  }

  TypeRef comparator_;
  Chain chain_;
  std::size_t headerOffset_;
  Direction direction_ = Direction::Ascending;
  bool comparesKeys_;
};

const TypeLayout& tree(Catalog& catalog, TypeRef type) {
  // The comparator comes first, and may be of any size.
  const std::size_t size = std::max<std::size_t>(type->size, kWord + sizeof(Header));
  if (const TypeLayout* refused = TreeLayout::refuseUnusualEntries(catalog, type, size)) return *refused;
  return catalog.make<TreeLayout>(catalog, type);
}

const Recogniser kTree{{"std::set", "std::multiset", "std::map", "std::multimap"}, tree};

}  // namespace
}  // namespace saber::layout
