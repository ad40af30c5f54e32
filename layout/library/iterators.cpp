#include "layout/library/iterators.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <utility>

#include "layout/catalog.h"
#include "layout/library/deque.h"

namespace saber::layout {
namespace {

using Places = std::span<std::byte*>;
using Traits = IteratorLayout::Traits;

// Returns the node, or null if memory ran out. `place` is set to the item that follows the node's links.
std::byte* allocateNode(std::size_t linkBytes, const TypeLayout& item, std::byte*& place, Memory& memory) {
  const std::size_t itemOffset = roundUp(linkBytes, item.alignment);
  std::byte* node = memory.allocate(itemOffset + item.size, std::max(kWord, item.alignment));
  if (node != nullptr) place = node + itemOffset;
  return node;
}

bool allocateArray(const TypeLayout& item, Places places, std::byte* first, std::byte* last, Memory& memory) {
  std::byte* next = memory.allocate(places.size() * item.size, item.alignment);
  if (next == nullptr) return false;
  store(first, next);
  for (std::byte*& place : places) place = std::exchange(next, next + item.size);
  store(last, next);
  return true;
}

// The end of a forward list or a hash table is null.
bool allocateChain(const TypeLayout& item, Places places, std::byte* first, std::byte* /*last*/,
                   Memory& memory) {
  std::byte* link = first;
  for (std::byte*& place : places) {
    std::byte* node = allocateNode(kWord, item, place, memory);
    if (node == nullptr) return false;
    store(std::exchange(link, node), node);
  }
  return true;
}

bool allocateList(const TypeLayout& item, Places places, std::byte* first, std::byte* last, Memory& memory) {
  std::byte* header = memory.allocate(2 * kWord, kWord);
  if (header == nullptr) return false;
  std::byte* previous = header;
  for (std::size_t index = 0; index <= places.size(); ++index) {
    std::byte* node = index < places.size() ? allocateNode(2 * kWord, item, places[index], memory) : header;
    if (node == nullptr) return false;
    store(previous, node);
    store(node + kWord, std::exchange(previous, node));
  }
  store(first, loadPointer(header));
  store(last, header);
  return true;
}

bool allocateTree(const TypeLayout& item, Places places, std::byte* first, std::byte* last, Memory& memory) {
  using Node = std::_Rb_tree_node_base;
  std::byte* block = memory.allocate(sizeof(std::_Rb_tree_header), kWord);
  if (block == nullptr) return false;
  Node& header = (new (block) std::_Rb_tree_header)->_M_header;
  for (std::byte*& place : places) {
    auto* node = reinterpret_cast<Node*>(allocateNode(sizeof(Node), item, place, memory));
    if (node == nullptr) return false;
    std::_Rb_tree_insert_and_rebalance(&place == places.data(), node, header._M_right, header);
  }
  store(first, header._M_left);
  store(last, &header);
  return true;
}

bool allocateDeque(const TypeLayout& item, Places places, std::byte* first, std::byte* last, Memory& memory) {
  const DequeGeometry geometry(item.size);
  const std::size_t blocks = geometry.blocksFor(places.size());
  std::byte* entries = memory.allocate(blocks * kWord, kWord);
  if (entries == nullptr) return false;
  for (std::size_t index = 0; index < blocks; ++index) {
    std::byte* block = memory.allocate(geometry.perBlock * item.size, item.alignment);
    if (block == nullptr) return false;
    store(entries + index * kWord, block);
  }
  for (std::size_t index = 0; index < places.size(); ++index)
    places[index] = geometry.position(entries, index).item;
  store(first, geometry.position(entries, 0));
  store(last, geometry.position(entries, places.size()));
  return true;
}

struct Family {
  std::string_view name;
  IteratorLayout::Allocate allocate;
  Arrangement arrangement = Arrangement::AsGiven;
};

// The order of a hash table is arbitrary, so its ranges are sorted ones too.
constexpr Family kFamilies[] = {
    {"std::_List_iterator", allocateList},
    {"std::_List_const_iterator", allocateList},
    {"std::_Fwd_list_iterator", allocateChain},
    {"std::_Fwd_list_const_iterator", allocateChain},
    {"std::_Deque_iterator", allocateDeque},
    {"std::_Rb_tree_iterator", allocateTree, Arrangement::Sorted},
    {"std::_Rb_tree_const_iterator", allocateTree, Arrangement::Sorted},
    {"std::__detail::_Node_iterator", allocateChain, Arrangement::Sorted},
    {"std::__detail::_Node_const_iterator", allocateChain, Arrangement::Sorted},
};

std::optional<Traits> traitsOf(Catalog& catalog, TypeRef type) {
  if (type->kind == TypeKind::Pointer)
    return Traits{catalog.completed(type.target()), allocateArray, Arrangement::AsGiven,
                  !type->targetIsConst};
  if (type->templateName == "__gnu_cxx::__normal_iterator")
    return traitsOf(catalog, catalog.argument(type, 0));
  if (type->templateName == "std::reverse_iterator") {
    std::optional<Traits> traits = traitsOf(catalog, catalog.argument(type, 0));
    if (traits) traits->isReversed = !traits->isReversed;
    return traits;
  }
  const Family* family = std::ranges::find(kFamilies, type->templateName, &Family::name);
  if (family == std::end(kFamilies)) return std::nullopt;
  // The second argument of a deque's iterator is its reference type.
  const bool isConstant =
      family->name.ends_with("const_iterator") || catalog.argument(type, 1)->targetIsConst;
  return Traits{catalog.argument(type, 0), family->allocate, family->arrangement, !isConstant};
}

const TypeLayout& iterator(Catalog& catalog, TypeRef type) {
  const std::optional<Traits> traits = traitsOf(catalog, type);
  if (!traits || traits->item->size == 0) return catalog.refuse(type);
  return catalog.make<IteratorLayout>(catalog, type, *traits);
}

const Recogniser kReverse{{"std::reverse_iterator"}, iterator};
const std::vector<Recogniser> kOfContainers = [] {
  std::vector<Recogniser> recognisers;
  for (const Family& family : kFamilies) recognisers.push_back({{family.name}, iterator});
  return recognisers;
}();

}  // namespace

IteratorLayout::IteratorLayout(Catalog& catalog, TypeRef type, const Traits& traits)
    : TypeLayout(catalog, type), traits_(traits), item_(catalog.of(traits.item)) {
  shape.form = OpaqueShape{type->name};
  refusal = {Cause::UnknownLayout, {type->name, ""}};
  hidesState = true;
  const bool isSorted = traits.arrangement == Arrangement::Sorted;
  rangeShape_.form = SequenceShape{.element = &item_.shape,
                                   .arrangement = traits.arrangement,
                                   .unique = isSorted,
                                   .keyed = isSorted && traits.item->name.starts_with("std::pair<const ")};
}

bool IteratorLayout::buildRange(const Value& value, std::byte* first, std::byte* last, Places places,
                                Memory& memory) const {
  if (traits_.isReversed) std::swap(first, last);
  std::vector<std::byte*> inContainer(places.size());
  if (!traits_.allocate(item_, inContainer, first, last, memory)) return false;

  // The index in the value of each item of the container.
  std::vector<std::size_t> indices(places.size());
  std::iota(indices.begin(), indices.end(), 0);
  if (traits_.arrangement == Arrangement::Sorted) {
    std::sort(indices.begin(), indices.end(), [&](std::size_t left, std::size_t right) {
      return item_.compare(value.items[left], value.items[right]) < 0;
    });
  } else if (traits_.isReversed) {
    std::ranges::reverse(indices);
  }
  for (std::size_t position = 0; position < indices.size(); ++position) {
    places[indices[position]] = inContainer[position];
    if (!item_.build(value.items[indices[position]], inContainer[position], memory)) return false;
  }
  return true;
}

void IteratorLayout::readRange(std::span<std::byte* const> places, Value& value, Reading& reading) const {
  const NestedRead nested{value, places.size(), reading};
  if (!nested) return;
  value.setItems(ValueKind::List, places.size());
  for (std::size_t index = 0; index < places.size(); ++index) {
    if (!isReadable(places[index], item_.size, reading)) return markBroken(value, reading);
    item_.read(places[index], value.items[index], reading);
  }
}

}  // namespace saber::layout
