// The common part of all that holds items of one type.
#pragma once

#include "profiler/layout/type_layout.h"

namespace saber::layout {

class SequenceLayout : public TypeLayout {
public:
  using TypeLayout::TypeLayout;

  std::weak_ordering compare(const Value& left, const Value& right) const override;

protected:
  // Every constructor must call this.
  SequenceShape& hold(const TypeLayout& element);
  const TypeLayout& element() const { return *element_; }

  // A new block with room for `capacity` items, which starts with `items`. Null if memory ran out.
  std::byte* buildArray(std::span<const Value> items, std::size_t capacity, Memory& memory) const;
  // Neither `first` nor `count` is trusted.
  void readArray(const std::byte* first, std::size_t count, Value& value, Reading& reading) const;
  void readRange(const std::byte* first, const std::byte* end, Value& value, Reading& reading) const;

  // Nodes that each point to the next.
  struct Chain {
    std::size_t nodeSize = 0;
    std::size_t nodeAlignment = kWord;
    std::size_t nextOffset = 0;
    std::size_t itemOffset = 0;
  };
  // Of a library's nodes: `headerSize` bytes that start with the link, and then the item.
  Chain chainAfter(std::size_t headerSize) const;
  // A new node that holds `item` and is not linked yet. Null if memory ran out.
  std::byte* buildNode(const Chain& chain, const Value& item, Memory& memory) const;
  // Reads from `first` until a link is `end`.
  void readChain(const Chain& chain, const std::byte* first, const std::byte* end, Value& value,
                 Reading& reading) const;

private:
  const TypeLayout* element_ = nullptr;
};

}  // namespace saber::layout
