#include "runtime/guards/large_blocks.h"

#include <sys/mman.h>

#include "runtime/guards/bounded_list.h"

namespace saber::guards {
namespace {

constexpr std::size_t kGuardPages = 16 * kPageSize;

struct LargeBlock {
  Range bytes;
  bool isLive;

  Range pages() const { return {bytes.begin, alignUp(bytes.end, kPageSize)}; }
};

BoundedList<LargeBlock, kLargeBlocks.size() / kSmallestLargeBlock> blocks;
// Below this address the shadow bytes always allow access, except after the end of each block in its last
// page.
Address openedUpTo = kLargeBlocks.begin;

void release(LargeBlock& block) {
  block.isLive = false;
  madvise(pointerTo(block.bytes.begin), block.pages().size(), MADV_DONTNEED);
  protect(block.pages(), PROT_NONE);
  permit(block.bytes.end, block.pages().end - block.bytes.end, Access::ReadWrite);
}

}  // namespace

std::byte* allocateLarge(std::size_t size) {
  const Address begin =
      (blocks.size() != 0 ? blocks[blocks.size() - 1].pages().end : kLargeBlocks.begin) + kGuardPages;
  if (begin >= kLargeBlocks.end || size > kLargeBlocks.end - begin) return nullptr;
  const Range pages = blocks.add({{begin, begin + size}, true}).pages();
  if (pages.end > openedUpTo) {
    permit(openedUpTo, pages.end - openedUpTo, Access::ReadWrite);
    openedUpTo = pages.end;
  }
  protect(pages, PROT_READ | PROT_WRITE);
  permit(begin + size, pages.size() - size, Access::None);
  return pointerTo(begin);
}

std::span<std::byte> largeBlockAround(Address address) {
  for (const LargeBlock& block : blocks) {
    if (block.isLive && address - block.bytes.begin <= block.bytes.size())
      return {pointerTo(block.bytes.begin), block.bytes.size()};
  }
  return {};
}

void freeLarge(std::span<std::byte> freed) {
  for (LargeBlock& block : blocks) {
    if (block.bytes.begin == addressOf(freed.data())) release(block);
  }
}

std::size_t largeBlockCount() {
  return blocks.size();
}

void resetLargeBlocks() {
  for (LargeBlock& block : blocks) {
    if (block.isLive) release(block);
  }
  blocks.clear();
}

}  // namespace saber::guards
