// The base class for the layouts of types that hold a sequence of items: arrays, strings, containers and
// linked lists. It has helpers that build the items in memory, contiguously or as linked nodes, and read them
// back safely.
#pragma once

#include "layout/type_layout.h"

namespace saber::layout {

class SequenceLayout : public TypeLayout {
public:
  using TypeLayout::TypeLayout;

  std::weak_ordering compare(const Value& left, const Value& right) const override;

protected:
  // Every constructor must call this.
  SequenceShape& setElement(const TypeLayout& element);
  const TypeLayout& element() const { return *element_; }

  // Allocates a block for `capacity` items, and builds `items` at its start. Returns null if memory ran out.
  std::byte* buildArray(std::span<const Value> items, std::size_t capacity, Memory& memory) const;
  // `first` and `count` may be garbage, so both are checked.
  void readArray(const std::byte* first, std::size_t count, Value& value, Reading& reading) const;
  void readRange(const std::byte* first, const std::byte* end, Value& value, Reading& reading) const;

  // The geometry of linked nodes, each of which points to the next.
  struct Chain {
    std::size_t nodeSize = 0;
    std::size_t nodeAlignment = kWord;
    std::size_t nextOffset = 0;
    std::size_t itemOffset = 0;
  };
  // Returns the geometry of a library's nodes: `headerSize` bytes that start with the link, and then the
  // item.
  Chain chainAfter(std::size_t headerSize) const;
  // Allocates a node that holds `item` and is not linked yet. Returns null if memory ran out.
  std::byte* buildNode(const Chain& chain, const Value& item, Memory& memory) const;
  // Reads from `first` until a link is `end`.
  void readChain(const Chain& chain, const std::byte* first, const std::byte* end, Value& value,
                 Reading& reading) const;

private:
  const TypeLayout* element_ = nullptr;
};

}  // namespace saber::layout
