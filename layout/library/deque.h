// Where a std::deque keeps its items. They lie in blocks of one size, and the map is an array of pointers to
// the blocks.
#pragma once

#include <algorithm>

#include "layout/type_layout.h"

namespace saber::layout {

// An iterator of a deque.
struct DequePosition {
  std::byte* item;
  std::byte* blockBegin;
  std::byte* blockEnd;
  std::byte* mapEntry;
};

struct DequeGeometry {
  static constexpr std::size_t kBlockBytes = 512;  // as in libstdc++

  explicit DequeGeometry(std::size_t size)
      : itemSize(size), perBlock(std::max<std::size_t>(kBlockBytes / size, 1)) {}

  // The end always lies within a block.
  std::size_t blocksFor(std::size_t count) const { return count / perBlock + 1; }

  // `entries` is the part of the map that is in use.
  DequePosition position(std::byte* entries, std::size_t index) const {
    std::byte* entry = entries + index / perBlock * kWord;
    std::byte* block = loadPointer(entry);
    return {block + index % perBlock * itemSize, block, block + perBlock * itemSize, entry};
  }

  std::size_t itemSize;
  std::size_t perBlock;
};

}  // namespace saber::layout
