#include <algorithm>

#include "layout/library/container.h"
#include "layout/sequence_layout.h"

namespace saber::layout {
namespace {

// The layout of std::deque. The items lie in blocks of one size, and the map is an array of pointers to the
// blocks.
struct Position {
  std::byte* item;
  std::byte* blockBegin;
  std::byte* blockEnd;
  std::byte* mapEntry;
};
struct Fields {
  std::byte* map;
  std::size_t mapSize;
  Position begin;
  Position end;
};

// As in libstdc++.
constexpr std::size_t kBlockBytes = 512;
constexpr std::size_t kLeastMapSize = 8;

class DequeLayout final : public SequenceLayout {
public:
  DequeLayout(Catalog& catalog, TypeRef type) : SequenceLayout(catalog, type) {
    setElement(catalog.of(catalog.argument(type, 0)));
    perBlock_ = std::max<std::size_t>(kBlockBytes / element().size, 1);
  }

  bool build(const Value& value, std::byte* at, Memory& memory) const override {
    // The end always lies within a block.
    const std::size_t blocks = value.items.size() / perBlock_ + 1;
    const std::size_t mapSize = std::max(kLeastMapSize, blocks + 2);
    std::byte* map = memory.allocate(mapSize * kWord, kWord);
    if (map == nullptr) return false;
    std::byte* entries = map + (mapSize - blocks) / 2 * kWord;
    for (std::size_t index = 0; index < blocks; ++index) {
      const std::span<const Value> rest = std::span(value.items).subspan(index * perBlock_);
      std::byte* block = buildArray(rest.first(std::min(rest.size(), perBlock_)), perBlock_, memory);
      if (block == nullptr) return false;
      store(entries + index * kWord, block);
    }
    store(at, Fields{map, mapSize, position(entries, 0), position(entries, value.items.size())});
    return true;
  }

  void read(const std::byte* at, Value& value, Reading& reading) const override {
    const auto [map, mapSize, begin, end] = load<Fields>(at);
    const std::size_t skipped = bytesBetween(begin.blockBegin, begin.item) / element().size;
    const std::size_t inLast = bytesBetween(end.blockBegin, end.item) / element().size;
    const std::size_t before =
        std::min(bytesBetween(begin.mapEntry, end.mapEntry) / kWord, Reading::kMaxValues + 1);
    const bool isValid = skipped < perBlock_ && inLast < perBlock_ &&
                         before * perBlock_ + inLast >= skipped &&
                         isReadable(begin.mapEntry, (before + 1) * kWord, reading);
    if (!isValid) return markBroken(value, reading);

    const std::size_t count = before * perBlock_ + inLast - skipped;
    const NestedRead nested{value, count, reading};
    if (!nested) return;
    value.setItems(ValueKind::List, count);
    for (std::size_t done = 0; done < count;) {
      const std::size_t index = skipped + done;
      const std::size_t run = std::min(perBlock_ - index % perBlock_, count - done);
      const std::byte* block = loadPointer(begin.mapEntry + index / perBlock_ * kWord);
      if (!isReadable(block, perBlock_ * element().size, reading)) return markBroken(value, reading);
      element().readMany(block + index % perBlock_ * element().size,
                         std::span(value.items).subspan(done, run), reading);
      done += run;
    }
  }

  bool isOrdered() const override { return element().isOrdered(); }

private:
  Position position(std::byte* entries, std::size_t index) const {
    std::byte* entry = entries + index / perBlock_ * kWord;
    std::byte* block = loadPointer(entry);
    return {block + index % perBlock_ * element().size, block, block + perBlock_ * element().size, entry};
  }

  std::size_t perBlock_;
};

const Recogniser kDeque{{"std::deque"}, usualContainer<DequeLayout, sizeof(Fields)>};

}  // namespace
}  // namespace saber::layout
