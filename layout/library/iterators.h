// The layout of a reverse iterator, or an iterator of a list, a deque, a set or a map. One such iterator has
// no value, because nothing tells where its container ends. So the layout is opaque, but it can build two
// iterators together as a range.
#pragma once

#include <span>

#include "layout/type_layout.h"

namespace saber::layout {

class IteratorLayout final : public TypeLayout {
public:
  // Allocates the memory for the items of a container, and sets the iterators to its two ends. Fills `places`
  // with the items' addresses, from first to last. Returns false if memory ran out.
  using Allocate = bool (*)(const TypeLayout& item, std::span<std::byte*> places, std::byte* first,
                            std::byte* last, Memory& memory);
  struct Traits {
    TypeRef item;
    Allocate allocate = nullptr;
    Arrangement arrangement = Arrangement::AsGiven;
    bool isWritable = false;
    bool isReversed = false;
  };

  IteratorLayout(Catalog& catalog, TypeRef type, const Traits& traits);

  bool build(const Value&, std::byte*, Memory&) const override { return true; }
  void read(const std::byte*, Value& value, Reading&) const override { value.set(ValueKind::Unknown); }

  // `value` has the shape `rangeShape`, and `places` gets the address of each of its items. Returns false if
  // memory ran out.
  bool buildRange(const Value& value, std::byte* first, std::byte* last, std::span<std::byte*> places,
                  Memory& memory) const;
  void readRange(std::span<std::byte* const> places, Value& value, Reading& reading) const;

  const Traits& traits() const { return traits_; }
  const Shape& rangeShape() const { return rangeShape_; }

private:
  Traits traits_;
  const TypeLayout& item_;
  Shape rangeShape_;
};

}  // namespace saber::layout
