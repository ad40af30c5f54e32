#include "profiler/assumed/real_memory.h"

#include <algorithm>

#include "profiler/assumed/windows.h"
#include "runtime/guards/guards.h"
#include "runtime/guards/region.h"

namespace saber::profiler::assumed {
namespace {

// Above the small numbers, which name the blocks that pointers of one type share.
constexpr std::uint32_t kFirstBlock = 1U << 30U;

}  // namespace

bool RealMemory::looksLikePointer(std::uint64_t word) {
  // User space ends at bit 47, and nothing is mapped below the guards' region.
  return word >= guards::kRegion.begin && word < std::uint64_t{1} << 47U;
}

bool RealMemory::translate(const std::byte* pointer, std::size_t size, Value& value) {
  if (!pointer) return value.set(ValueKind::Nothing), true;
  if (const jit::LoadedSymbol* symbol = addresses_.symbolAround(pointer)) {
    const auto offset = static_cast<std::int32_t>(pointer - symbol->memory.data());
    const std::uint32_t block = addresses_.blockOf(*symbol);
    symbols_[block] = symbol->memory.data();
    return value.set(ValueKind::Assumed, AssumedAddress{block, offset}.bits()), true;
  }
  std::span<const std::byte> block = guards::blockAround(pointer);
  const bool isOnHeap = block.data() != nullptr;
  if (!isOnHeap && (!guards::kRegion.holds(guards::addressOf(pointer)) || readableBytes(pointer, 1) == 0))
    return false;
  // The bounds of a local variable or a literal are not known, so it is taken to be as large as its type.
  if (!isOnHeap) block = {pointer, size};
  auto known = std::ranges::find_if(blocks_, [&](std::span<const std::byte> other) {
    return isOnHeap ? other.data() == block.data() && other.size() == block.size()
                    : static_cast<std::size_t>(pointer - other.data()) < other.size();
  });
  if (known == blocks_.end()) known = blocks_.insert(known, block);
  if (pointer - known->data() >= Windows::kBytesAfterOrigin) return false;
  const AssumedAddress address{kFirstBlock + static_cast<std::uint32_t>(known - blocks_.begin()),
                               static_cast<std::int32_t>(pointer - known->data())};
  return value.set(ValueKind::Assumed, address.bits()), true;
}

AssumedAddress RealMemory::separate(const std::byte* object) {
  blocks_.emplace_back(object, 0);
  return {kFirstBlock + static_cast<std::uint32_t>(blocks_.size() - 1)};
}

const std::byte* RealMemory::originOf(std::uint32_t block) const {
  if (const auto symbol = symbols_.find(block); symbol != symbols_.end()) return symbol->second;
  return block - kFirstBlock < blocks_.size() ? blocks_[block - kFirstBlock].data() : nullptr;
}

std::size_t RealMemory::readableBytes(const void* address, std::size_t atMost) {
  // The guards take the stack for dead, and globals for assumed.
  const guards::Address at = guards::addressOf(address);
  if (guards::kStack.holds(at)) return std::min(atMost, guards::kStack.end - at);
  if (const jit::LoadedSymbol* symbol = guards::kData.holds(at) ? addresses_.symbolAround(address) : nullptr)
    return std::min(atMost, guards::addressOf(symbol->memory.data()) + symbol->memory.size() - at);
  return guards::readableBytes(address, atMost);
}

std::span<std::byte> RealMemory::blockAround(const void* address) {
  return guards::blockAround(address);
}

}  // namespace saber::profiler::assumed
