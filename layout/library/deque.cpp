#include "layout/library/deque.h"

#include <algorithm>

#include "layout/library/container.h"
#include "layout/sequence_layout.h"

namespace saber::layout {
namespace {

struct Fields {
  std::byte* map;
  std::size_t mapSize;
  DequePosition begin;
  DequePosition end;
};

// As in libstdc++.
constexpr std::size_t kLeastMapSize = 8;

class DequeLayout final : public SequenceLayout {
public:
  DequeLayout(Catalog& catalog, TypeRef type)
      : SequenceLayout(catalog, type), geometry_(catalog.argument(type, 0)->size) {
    setElement(catalog.of(catalog.argument(type, 0)));
  }

  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    const std::size_t perBlock = geometry_.perBlock;
    const std::size_t blocks = geometry_.blocksFor(value.items.size());
    const std::size_t mapSize = std::max(kLeastMapSize, blocks + 2);
    std::byte* map = memory.allocate(mapSize * kWord, kWord);
    if (map == nullptr) return false;
    std::byte* entries = map + (mapSize - blocks) / 2 * kWord;
    for (std::size_t index = 0; index < blocks; ++index) {
      const std::span<const Value> rest = std::span(value.items).subspan(index * perBlock);
      std::byte* block = buildArray(rest.first(std::min(rest.size(), perBlock)), perBlock, memory);
      if (block == nullptr) return false;
      store(entries + index * kWord, block);
    }
    store(at, Fields{map, mapSize, geometry_.position(entries, 0),
                     geometry_.position(entries, value.items.size())});
    return true;
  }

  void read(const std::byte* at, Value& value, Reading& reading) const override {
    const std::size_t perBlock = geometry_.perBlock;
    const auto [map, mapSize, begin, end] = load<Fields>(at);
    const std::size_t skipped = bytesBetween(begin.blockBegin, begin.item) / element().size;
    const std::size_t inLast = bytesBetween(end.blockBegin, end.item) / element().size;
    const std::size_t before =
        std::min(bytesBetween(begin.mapEntry, end.mapEntry) / kWord, Reading::kMaxValues + 1);
    const bool isValid = skipped < perBlock && inLast < perBlock && before * perBlock + inLast >= skipped &&
                         isReadable(begin.mapEntry, (before + 1) * kWord, reading);
    if (!isValid) return markBroken(value, reading);

    const std::size_t count = before * perBlock + inLast - skipped;
    const NestedRead nested{value, count, reading};
    if (!nested) return;
    value.setItems(ValueKind::List, count);
    for (std::size_t done = 0; done < count;) {
      const std::size_t index = skipped + done;
      const std::size_t run = std::min(perBlock - index % perBlock, count - done);
      const std::byte* block = loadPointer(begin.mapEntry + index / perBlock * kWord);
      if (!isReadable(block, perBlock * element().size, reading)) return markBroken(value, reading);
      element().readMany(block + index % perBlock * element().size, std::span(value.items).subspan(done, run),
                         reading);
      done += run;
    }
  }

  bool isOrdered() const override { return element().isOrdered(); }

private:
  DequeGeometry geometry_;
};

const Recogniser kDeque{{"std::deque"}, usualContainer<DequeLayout, sizeof(Fields)>};

}  // namespace
}  // namespace saber::layout
