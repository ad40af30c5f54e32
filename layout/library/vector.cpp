#include <algorithm>

#include "layout/library/container.h"
#include "layout/sequence_layout.h"

namespace saber::layout {
namespace {

class VectorLayout final : public SequenceLayout {
public:
  struct Fields {
    std::byte* begin;
    std::byte* end;
    std::byte* endOfStorage;
  };

  VectorLayout(Catalog& catalog, TypeRef type) : SequenceLayout(catalog, type) {
    setElement(catalog.of(catalog.argument(type, 0)));
  }

  // The vector gets no spare capacity, so that reading past its end is a fault.
  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    if (value.items.empty()) return true;
    std::byte* begin = buildArray(value.items, value.items.size(), memory);
    if (begin == nullptr) return false;
    std::byte* end = begin + value.items.size() * element().size;
    store(at, Fields{begin, end, end});
    return true;
  }

  void read(const std::byte* at, Value& value, Reading& reading) const override {
    const auto fields = load<Fields>(at);
    readRange(fields.begin, fields.end, value, reading);
  }

  bool isOrdered() const override { return element().isOrdered(); }
};

class BitVectorLayout final : public SequenceLayout {
public:
  struct Fields {
    std::byte* begin;
    std::uint32_t beginBit;
    std::uint32_t beginPadding;
    std::byte* end;
    std::uint32_t endBit;
    std::uint32_t endPadding;
    std::byte* endOfStorage;
  };

  BitVectorLayout(Catalog& catalog, TypeRef type) : SequenceLayout(catalog, type) {
    setElement(catalog.of(catalog.argument(type, 0)));
  }

  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    const std::size_t count = value.items.size();
    if (count == 0) return true;
    const std::size_t bytes = roundUp(count, kWordBits) / 8;
    std::byte* words = memory.allocate(bytes, kWord);
    if (words == nullptr) return false;
    for (std::size_t bit = 0; bit < count; ++bit) {
      if (value.items[bit].bits != 0) words[bit / 8] |= std::byte{1} << bit % 8;
    }
    store(at, Fields{.begin = words,
                     .end = words + count / kWordBits * kWord,
                     .endBit = static_cast<std::uint32_t>(count % kWordBits),
                     .endOfStorage = words + bytes});
    return true;
  }

  void read(const std::byte* at, Value& value, Reading& reading) const override {
    const auto fields = load<Fields>(at);
    const std::size_t wholeBytes = bytesBetween(fields.begin, fields.end);
    const std::size_t count = std::min(wholeBytes, Reading::kMaxValues) * 8 + fields.endBit;
    const bool isValid = fields.beginBit == 0 && fields.endBit < kWordBits &&
                         (count == 0 || isReadable(fields.begin, roundUp(count, 8) / 8, reading));
    if (!isValid) return markBroken(value, reading);
    if (const NestedRead nested{value, count, reading}) {
      value.setItems(ValueKind::List, count);
      for (std::size_t bit = 0; bit < count; ++bit) {
        value.items[bit].setInteger(std::to_integer<int>(fields.begin[bit / 8] >> bit % 8) & 1);
      }
    }
  }

  bool isOrdered() const override { return true; }

private:
  static constexpr std::size_t kWordBits = 8 * kWord;
};

const TypeLayout& vector(Catalog& catalog, TypeRef type) {
  if (catalog.argument(type, 0)->kind == TypeKind::Boolean) {
    return usualContainer<BitVectorLayout, sizeof(BitVectorLayout::Fields)>(catalog, type);
  }
  return usualContainer<VectorLayout, sizeof(VectorLayout::Fields)>(catalog, type);
}

const Recogniser kVector{{"std::vector"}, vector};

}  // namespace
}  // namespace saber::layout
