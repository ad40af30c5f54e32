// Gives each block that an assumed pointer points to a large range of addresses, its window. How much of a
// block the code will use, before or after the pointer, is not known, and untouched addresses cost nothing.
#pragma once

#include <array>
#include <vector>

#include "profiler/assumed/cells.h"
#include "runtime/guards/region.h"

namespace saber::profiler::assumed {

class Windows {
public:
  static constexpr std::size_t kCount = 512;
  static constexpr std::size_t kSize = guards::kAssumed.size() / kCount;
  static constexpr std::int32_t kBytesBeforeOrigin = 16 * 1024;
  static constexpr std::int32_t kBytesAfterOrigin = kSize - kBytesBeforeOrigin - 2 * guards::kPageSize;

  // A block's window depends on its number and not on when it is reached, unless two blocks want the same
  // one. So two functions see the same addresses, whatever the order in which they read pointers.
  static std::size_t preferredIndex(std::uint32_t id) { return mix(0, id) % kCount; }

  // Returns null if too many are in use. The block is new if it has no source yet.
  Block* open(std::uint32_t id) {
    std::size_t index = preferredIndex(id);
    for (; blocks_[index].origin; index = (index + 1) % kCount) {
      if (blocks_[index].id == id) return &blocks_[index];
    }
    if (used_.size() == kCount * 3 / 4) return nullptr;
    // Each origin is at another place in its page, so that the blocks fall into different cache sets.
    const std::size_t skew = 256 + index % 41 * 64;
    blocks_[index] = {
        .id = id,
        .origin = guards::pointerTo(guards::kAssumed.begin + index * kSize + kBytesBeforeOrigin + skew),
        .begin = -kBytesBeforeOrigin,
        .end = kBytesAfterOrigin};
    return used_.emplace_back(&blocks_[index]);
  }

  // Returns null unless the address lies in an open window.
  Block* around(const void* address) {
    const std::size_t index = (guards::addressOf(address) - guards::kAssumed.begin) / kSize;
    return index < kCount && blocks_[index].origin ? &blocks_[index] : nullptr;
  }

  std::span<Block* const> used() const { return used_; }

  void closeAll() {
    for (Block* block : used_) block->origin = nullptr;
    used_.clear();
  }

private:
  std::array<Block, kCount> blocks_;
  std::vector<Block*> used_;
};

}  // namespace saber::profiler::assumed
