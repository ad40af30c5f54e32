#include <sys/mman.h>

#include <bitset>

#include "runtime/guards/assumed_access.h"
#include "runtime/guards/bounded_list.h"
#include "runtime/guards/call.h"
#include "runtime/guards/globals.h"

namespace saber::guards {
namespace {

// When this many pages of the zone have been used, their memory is given back to the system.
constexpr std::size_t kMostPagesKept = 8192;
constexpr std::size_t kMostRanges = std::size_t{1} << 20U;

MemorySource* source = nullptr;
BoundedList<Range, kMostRanges> openedByCall;
std::bitset<kAssumed.size() / kPageSize> usedPages;
std::size_t usedPageCount = 0;

Range rangeOf(std::span<std::byte> bytes) {
  return {addressOf(bytes.data()), addressOf(bytes.data()) + bytes.size()};
}

bool canBeAssumed(Address address) {
  if (kAssumed.holds(address) || kBlockedSymbols.holds(address)) return true;
  const Global* global = globalAround(address);
  return global != nullptr && global->isAssumable;
}

void endIfRefused(Cause cause) {
  if (cause == Cause::None) return;
  endRun(cause == Cause::TouchesTooMuchState ? Ending::OutOfMemory
         : cause == Cause::FreesUnallocated  ? Ending::Aborted
                                             : Ending::BadAccess,
         cause);
}

void returnPagesToSystem() {
  madvise(pointerTo(kAssumed.begin), kAssumed.size(), MADV_DONTNEED);
  madvise(shadowOf(kAssumed.begin), kAssumed.size(), MADV_DONTNEED);
  usedPages.reset();
  usedPageCount = 0;
}

}  // namespace

void assumeMemory(MemorySource& newSource) {
  source = &newSource;
  closeAssumableGlobals();
}

bool isAssuming() {
  return source != nullptr;
}

void openAssumed(std::span<std::byte> bytes) {
  const Range range = openedByCall.add(rangeOf(bytes));
  permit(range.begin, range.size(), Access::ReadWrite);
  if (!kAssumed.holds(range.begin)) return;
  for (Address page = alignDown(range.begin, kPageSize); page < range.end; page += kPageSize) {
    auto isUsed = usedPages[(page - kAssumed.begin) / kPageSize];
    usedPageCount += isUsed ? 0 : 1;
    isUsed = true;
  }
}

void closeAssumed(std::span<std::byte> bytes) {
  permit(addressOf(bytes.data()), bytes.size(), Access::None);
}

std::size_t openBytes(const std::byte* address, std::size_t atMost) {
  openGlobal(addressOf(address), atMost);
  return permittedBytes(addressOf(address), atMost, Access::Read);
}

std::size_t closedBytes(const std::byte* address, std::size_t atMost) {
  const std::uint8_t* shadow = shadowOf(addressOf(address));
  std::size_t count = 0;
  while (count < atMost && shadow[count] == 0) ++count;
  return count;
}

void runInArena(FunctionRef<void()> code) {
  if (!kStack.holds(addressOf(__builtin_frame_address(0)))) return void(run(code));
  call.inUserCode = true;
  code();
  call.inUserCode = false;
}

bool fillAssumed(Address address, std::size_t size, Touch touch, const TraceNode* node) {
  if (source == nullptr || !call.inUserCode || !canBeAssumed(address)) return false;
  endIfRefused(callWorker([&] { return source->fill({pointerTo(address), size}, touch, node); }));
  return true;
}

bool isAssumedBlock(const void* address) {
  return source != nullptr && kAssumed.holds(addressOf(address));
}

void releaseAssumed(void* address) {
  endIfRefused(callWorker([&] { return source->release(static_cast<std::byte*>(address)); }));
}

void resizeAssumed(void* address, std::size_t size) {
  if (size > kArena.size()) endRun(Ending::OutOfMemory, Cause::AllocatesTooMuch);
  endIfRefused(callWorker([&] { return source->resize(static_cast<std::byte*>(address), size); }));
}

std::size_t sizeOfAssumed(const void* address) {
  return callWorker([&] { return source->sizeOf(pointerTo(addressOf(address))); });
}

void resetAssumedMemory() {
  source = nullptr;
  for (const Range& range : openedByCall) {
    permit(range.begin, range.size(), Access::None);
    // Globals are restored with their pages.
    if (!kData.holds(range.begin)) std::memset(pointerTo(range.begin), 0, range.size());
  }
  openedByCall.clear();
  if (usedPageCount > kMostPagesKept) returnPagesToSystem();
}

extern "C" void __saber_expose(void* address, std::uint32_t isString) {
  if (source != nullptr && kRegion.holds(addressOf(address)) && *shadowOf(addressOf(address)) == 0)
    fillAssumed(addressOf(address), 1, isString != 0 ? Touch::LibraryString : Touch::Library, nullptr);
}

}  // namespace saber::guards
