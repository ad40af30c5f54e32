#include "layout/sequence_layout.h"

#include <algorithm>
#include <bit>

namespace saber::layout {

SequenceShape& SequenceLayout::setElement(const TypeLayout& element) {
  element_ = &element;
  parts.push_back(&element);
  return shape.form.emplace<SequenceShape>(SequenceShape{.element = &element.shape});
}

std::weak_ordering SequenceLayout::compare(const Value& left, const Value& right) const {
  return std::lexicographical_compare_three_way(
      left.items.begin(), left.items.end(), right.items.begin(), right.items.end(),
      [this](const Value& one, const Value& other) { return element_->compare(one, other); });
}

std::byte* SequenceLayout::buildArray(std::span<const Value> items, std::size_t capacity,
                                      Memory& memory) const {
  std::byte* block = memory.allocate(capacity * element_->size, element_->alignment);
  return block != nullptr && element_->buildMany(items, block, memory) ? block : nullptr;
}

void SequenceLayout::readArray(const std::byte* first, std::size_t count, Value& value,
                               Reading& reading) const {
  // Checking one item past the limit tells a long sequence from a garbage length, and keeps the product from
  // overflowing.
  const std::size_t checked = std::min(count, reading.valuesLeft + 1);
  if (count > 0 && !isReadable(first, checked * element_->size, reading)) return markBroken(value, reading);
  if (const NestedRead nested{value, count, reading}) {
    value.setItems(ValueKind::List, count);
    element_->readMany(first, value.items, reading);
  }
}

void SequenceLayout::readRange(const std::byte* first, const std::byte* end, Value& value,
                               Reading& reading) const {
  const std::size_t bytes = bytesBetween(first, end);
  if (bytes % element_->size != 0) return markBroken(value, reading);
  readArray(first, bytes / element_->size, value, reading);
}

SequenceLayout::Chain SequenceLayout::chainAfter(std::size_t headerSize) const {
  const std::size_t itemOffset = roundUp(headerSize, element_->alignment);
  const std::size_t nodeAlignment = std::max(kWord, element_->alignment);
  return {roundUp(itemOffset + element_->size, nodeAlignment), nodeAlignment, 0, itemOffset};
}

std::byte* SequenceLayout::buildNode(const Chain& chain, const Value& item, Memory& memory) const {
  std::byte* node = memory.allocate(chain.nodeSize, chain.nodeAlignment);
  return node != nullptr && element_->build(item, node + chain.itemOffset, memory) ? node : nullptr;
}

void SequenceLayout::readChain(const Chain& chain, const std::byte* first, const std::byte* end, Value& value,
                               Reading& reading) const {
  std::size_t count = 0;
  const std::byte* landmark = nullptr;  // Brent's method finds a cycle long before the limit would
  for (const std::byte* node = first; node != end; node = loadPointer(node + chain.nextOffset)) {
    if (!isReadable(node, chain.nodeSize, reading)) return markBroken(value, reading);
    if (node == landmark || ++count > reading.valuesLeft) return markCut(value, reading);
    if (std::has_single_bit(count)) landmark = node;
  }
  if (const NestedRead nested{value, count, reading}) {
    value.setItems(ValueKind::List, count);
    for (Value& item : value.items) {
      element_->read(first + chain.itemOffset, item, reading);
      first = loadPointer(first + chain.nextOffset);
    }
  }
}

}  // namespace saber::layout
