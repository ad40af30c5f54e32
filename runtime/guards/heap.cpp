#include "runtime/guards/heap.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include "runtime/guards/assumed_access.h"
#include "runtime/guards/bounded_list.h"
#include "runtime/guards/call.h"
#include "runtime/guards/growable_buffers.h"
#include "runtime/guards/large_blocks.h"
#include "runtime/guards/pages.h"

namespace saber::guards {
namespace {

// The margin on each side of a block. It holds the fill pattern, so that uninstrumented library code which
// reads there gives results that change with the variant.
constexpr std::size_t kLeastMargin = 48;

struct Block {
  Address begin;
  std::uint32_t size;
  bool isLive;
};

template <Range kZone>
class Heap {
public:
  void startOver(Address origin, std::size_t margin, bool growsDown) {
    blocks_.clear();
    used_ = {origin, origin};
    margin_ = margin;
    growsDown_ = growsDown;
  }

  bool isStarted() const { return used_.begin != 0; }
  Range used() const { return used_; }

  std::byte* allocate(std::size_t size, std::size_t alignment) {
    if (size > kZone.size() || alignment > kZone.size()) return nullptr;
    alignment = std::max(alignment, kGranule);
    const Address begin = growsDown_ ? alignDown(used_.begin - margin_ - size, alignment)
                                     : alignUp(used_.end + margin_, alignment);
    const Range taken = growsDown_ ? Range{begin - margin_, used_.begin}
                                   : Range{used_.end, alignUp(begin + size, kGranule) + margin_};
    if (taken.begin < kZone.begin || taken.end > kZone.end) return nullptr;
    used_ = {std::min(used_.begin, taken.begin), std::max(used_.end, taken.end)};
    blocks_.add({begin, static_cast<std::uint32_t>(size), true});
    fillGranules(pointerTo(taken.begin), static_cast<std::uint8_t>(__saber_fill), taken.size());
    permitBlock(begin, size);
    return pointerTo(begin);
  }

  // The live block that holds `address` or ends at it.
  Block* around(Address address) {
    if (!used_.holds(address)) return nullptr;
    Block* block = std::partition_point(blocks_.begin(), blocks_.end(), [&](const Block& earlier) {
      return growsDown_ ? earlier.begin > address : earlier.begin + earlier.size < address;
    });
    return block != blocks_.end() && block->isLive && address - block->begin <= block->size ? block : nullptr;
  }

  std::span<Block> blocks() { return {blocks_.begin(), blocks_.end()}; }

  static constexpr std::size_t kMostBlocks = kZone.size() / (2 * kLeastMargin);

private:
  Range used_;
  std::size_t margin_;
  bool growsDown_;
  BoundedList<Block, kMostBlocks> blocks_;
};

constinit Heap<kArena> arena{};
constinit Heap<kPermanentHeap> permanentHeap{};
BoundedList<Block*, Heap<kPermanentHeap>::kMostBlocks> freedPermanentBlocks;

Block* liveBlockAround(Address address) {
  return kArena.holds(address) ? arena.around(address) : permanentHeap.around(address);
}

std::span<std::byte> blockToFree(const void* pointer) {
  const std::span<std::byte> block =
      kGrowableBuffers.holds(addressOf(pointer)) ? std::span<std::byte>() : blockAround(pointer);
  if (block.data() != pointer || pointer == nullptr || addressOf(pointer) % kGranule != 0)
    endRun(Ending::Aborted, Cause::FreesUnallocated);
  return block;
}

bool isLarge(std::size_t size, std::size_t alignment) {
  return size >= kSmallestLargeBlock && alignment <= kPageSize && !call.isInitialising;
}

}  // namespace

void* allocateForUser(std::size_t size, std::size_t alignment) {
  requireStackSpace();  // every throw allocates first
  if (size > kArena.size()) endRun(Ending::OutOfMemory, Cause::AllocatesTooMuch);
  burnForAllocation(std::min(size, kSmallestLargeBlock));
  void* block = isLarge(size, alignment) ? allocateLarge(size)
                : call.isInitialising    ? permanentHeap.allocate(size, alignment)
                                         : arena.allocate(size, alignment);
  if (block == nullptr) endRun(Ending::OutOfMemory, Cause::AllocatesTooMuch);
  return block;
}

void freeForUser(void* pointer) {
  if (isAssumedBlock(pointer)) return releaseAssumed(pointer);
  const std::span<std::byte> bytes = blockToFree(pointer);
  if (kLargeBlocks.holds(addressOf(pointer))) return freeLarge(bytes);
  Block& block = *liveBlockAround(addressOf(pointer));
  block.isLive = false;
  forbid({block.begin, alignUp(block.begin + block.size, kGranule)});
  if (kPermanentHeap.holds(block.begin)) freedPermanentBlocks.add(&block);
}

std::size_t sizeOfUserBlock(const void* block) {
  return isAssumedBlock(block) ? sizeOfAssumed(block) : blockToFree(block).size();
}

void resetHeaps() {
  resetLargeBlocks();
  if (const Range used = arena.used(); used.size() != 0) {
    fillGranules(pointerTo(used.begin), 0, used.size());
    forbid(used);
  }
  // Odd variants lay blocks out in the opposite order, which reveals comparisons of unrelated pointers.
  const std::size_t variant = call.conditions.variant;
  const bool growsDown = variant % 2 == 1;
  const std::size_t inset = kPageSize + variant * 17 * kGranule;
  arena.startOver(growsDown ? kArena.end - inset : kArena.begin + inset,
                  kLeastMargin + variant % 4 * kGranule, growsDown);

  if (!permanentHeap.isStarted()) permanentHeap.startOver(kPermanentHeap.begin, kLeastMargin, false);
  for (Block* block : freedPermanentBlocks) {
    block->isLive = true;
    permitBlock(block->begin, block->size);
  }
  freedPermanentBlocks.clear();
}

Range usedArena() {
  return arena.used();
}

void keepPermanentHeap() {
  freedPermanentBlocks.clear();
}

std::byte* allocate(std::size_t size, std::size_t alignment) {
  if (isLarge(size, alignment)) return allocateLarge(size);
  std::byte* block = arena.allocate(size, alignment);
  if (block == nullptr) return nullptr;
  // The rest of the last granule keeps the fill pattern, for word loads that run over the end.
  const std::size_t whole = alignDown(size, kGranule);
  fillGranules(block, 0, whole);
  *reinterpret_cast<__m128i*>(block + whole) &= ~firstBytes(size - whole);
  return block;
}

std::byte* allocateSkewed(std::size_t size, std::size_t skew) {
  std::byte* bytes = allocate(size + skew);
  Block* block = skew != 0 ? arena.around(addressOf(bytes)) : nullptr;
  if (block == nullptr) return bytes;
  permit(block->begin, skew, Access::None);
  *block = {block->begin + skew, static_cast<std::uint32_t>(size), true};
  return bytes + skew;
}

std::size_t arenaUsed() {
  return arena.used().size() + largeBlockCount() * kSmallestLargeBlock;
}

std::size_t blockCount() {
  return arena.blocks().size();
}

bool isNewerThan(std::size_t count, const void* address) {
  const Block* block = arena.around(addressOf(address));
  return block != nullptr ? block >= arena.blocks().data() + count : kLargeBlocks.holds(addressOf(address));
}

// Any word that holds the address of a block counts as a pointer to it.
std::size_t unreachableBytes(std::size_t count, std::span<const std::span<const std::byte>> roots) {
  const std::span<Block> blocks = arena.blocks();
  std::vector<bool> isReached(blocks.size());
  std::vector<std::span<const std::byte>> pending(roots.begin(), roots.end());
  const auto reach = [&](const Block& block) {
    if (!block.isLive || isReached[&block - blocks.data()]) return;
    isReached[&block - blocks.data()] = true;
    pending.emplace_back(pointerTo(block.begin), block.size);
  };
  for (const Block& block : blocks.first(count)) reach(block);
  forEachWrittenPart([&](Range part) {
    const Address begin = alignDown(part.begin, sizeof(Address));
    pending.emplace_back(pointerTo(begin), part.end - begin);
  });
  while (!pending.empty()) {
    const std::span<const std::byte> bytes = pending.back();
    pending.pop_back();
    for (std::size_t at = 0; at + sizeof(Address) <= bytes.size(); at += sizeof(Address)) {
      Address word = 0;
      std::memcpy(&word, &bytes[at], sizeof word);
      if (const Block* block = arena.around(word)) reach(*block);
    }
  }
  std::size_t size = 0;
  for (std::size_t i = count; i < blocks.size(); ++i)
    size += blocks[i].isLive && !isReached[i] ? blocks[i].size : 0;
  // Large blocks are not searched, so they might hold the missing pointers.
  return largeBlockCount() == 0 ? size : 0;
}

std::span<std::byte> blockAround(const void* address) {
  if (kGrowableBuffers.holds(addressOf(address))) return growableBufferAround(addressOf(address));
  if (kLargeBlocks.holds(addressOf(address))) return largeBlockAround(addressOf(address));
  const Block* block = liveBlockAround(addressOf(address));
  return block != nullptr ? std::span(pointerTo(block->begin), block->size) : std::span<std::byte>();
}

}  // namespace saber::guards
