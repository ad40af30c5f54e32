#include "runtime/guards/access.h"

#include <link.h>

#include <algorithm>
#include <cerrno>
#include <vector>

#include "runtime/guards/assumed_access.h"
#include "runtime/guards/assumed_memory.h"
#include "runtime/guards/blocked_symbols.h"
#include "runtime/guards/call.h"
#include "runtime/guards/globals.h"
#include "runtime/guards/growable_buffers.h"
#include "runtime/guards/range_set.h"

namespace saber::guards {
namespace {

RangeSet readableOutside;  // vtables, type information, tables and messages of the libraries
Range errnoRange;

// A wild write far below the running frames would never be wiped, and so could change a later job's result.
bool isUnusedStack(Address address) {
  const Address frame = addressOf(__builtin_frame_address(0));
  return *shadowOf(address) == 0 && kStack.holds(frame) && address < frame;
}

std::size_t accessibleBytes(Address address, std::size_t atMost, Access access) {
  constexpr std::size_t kQuickerThanTheShadow = 2048;
  if (kLargeBlocks.holds(address) || (atMost > kQuickerThanTheShadow && kArena.holds(address))) {
    const std::span<std::byte> block = blockAround(pointerTo(address));
    return block.empty() ? 0 : std::min(atMost, addressOf(block.data()) + block.size() - address);
  }
  if (kStack.holds(address)) return isUnusedStack(address) ? 0 : std::min(atMost, kStack.end - address);
  if (kRegion.holds(address)) return permittedBytes(address, atMost, access);
  const Range* range = errnoRange.holds(address) ? &errnoRange
                       : access == Access::Read  ? readableOutside.find(address)
                                                 : nullptr;
  return range != nullptr ? std::min(atMost, range->end - address) : 0;
}

// Like `accessibleBytes`, but it first opens a global, or fills in what is assumed.
std::size_t filledBytes(Address address, std::size_t size, Touch touch, const TraceNode* node) {
  const Access access = touch == Touch::Write ? Access::Write : Access::Read;
  const std::size_t accessible = accessibleBytes(address, size, access);
  if (accessible == size) return size;
  // A source is told of the whole access, since its size says what kind of value is wanted.
  const bool hasMore =
      openGlobal(address + accessible, size - accessible) || fillAssumed(address, size, touch, node);
  return hasMore ? accessibleBytes(address, size, access) : accessible;
}

[[noreturn]] void refuse(Address address, Access access) {
  endIfBlockedSymbol(address);
  const bool reads = access == Access::Read;
  if (address < kPageSize) {
    endRun(Ending::BadAccess, reads ? Cause::ReadsNull : Cause::WritesNull);
  }
  if (!reads && accessibleBytes(address, 1, Access::Read) == 1 && accessibleBytes(address, 1, access) == 0) {
    endRun(Ending::BadAccess, Cause::WritesConstant);
  }
  endRun(Ending::BadAccess, reads ? Cause::ReadsOutOfBounds : Cause::WritesOutOfBounds);
}

}  // namespace

void findLibrarySegments() {
  errnoRange = {addressOf(&errno), addressOf(&errno + 1)};
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t, void*) {
        for (const ElfW(Phdr) & segment : std::span(library->dlpi_phdr, library->dlpi_phnum)) {
          const Address begin = library->dlpi_addr + segment.p_vaddr;
          if (segment.p_type == PT_LOAD) readableOutside.add({begin, begin + segment.p_memsz});
        }
        return 0;
      },
      nullptr);
}

const Range* librarySegmentAround(Address address) {
  return readableOutside.find(address);
}

bool differsBetweenWorkers(Address word) {
  if (!kRegion.holds(word)) return readableOutside.find(word) != nullptr;
  return !kArena.holds(word) && !kLargeBlocks.holds(word) && !kGrowableBuffers.holds(word) &&
         !kLocals.holds(word) && !kAssumed.holds(word);
}

std::size_t readableBytes(const void* address, std::size_t atMost) {
  // It dangles: the run has ended.
  if (!call.inUserCode && call.observer == nullptr && kStack.holds(addressOf(address))) return 0;

  if (!isAssuming()) return filledBytes(addressOf(address), atMost, Touch::Read, nullptr);
  // The caller is only looking ahead, so no more is assumed than lets it go on.
  if (atMost != 0) filledBytes(addressOf(address), 1, Touch::Scan, nullptr);
  return accessibleBytes(addressOf(address), atMost, Access::Read);
}

void checkRead(const void* address, std::size_t size, const TraceNode* node) {
  if (size == 0) return;
  const bool isAllowed = filledBytes(addressOf(address), size, Touch::Read, node) == size;
  tellObserver(&Observer::read, address, size, node);
  if (!isAllowed) refuse(addressOf(address), Access::Read);
}

void checkWrite(void* address, std::size_t size, const TraceNode* node) {
  if (size == 0) return;
  tellObserver(&Observer::write, address, size, node);
  const Address begin = addressOf(address);
  if (filledBytes(begin, size, Touch::Write, node) < size && !growBufferFor(begin, size)) {
    refuse(begin, Access::Write);
  }
}

void copyChecked(void* to, const void* from, std::size_t size, const TraceNode* node) {
  checkRead(from, size, node);
  checkWrite(to, size, node);
  burnForBytes(size);
  if (size != 0) std::memmove(to, from, size);
}

void setChecked(void* to, int byte, std::size_t size, const TraceNode* node) {
  checkWrite(to, size, node);
  burnForAllocation(size);
  if (size != 0) std::memset(to, byte, size);
}

extern "C" {

void __saber_read(const void* address, std::uint64_t size, const TraceNode* node) {
  checkRead(address, size, node);
}

void __saber_write(void* address, std::uint64_t size, const TraceNode* node) {
  checkWrite(address, size, node);
}

void __saber_read_word(const void* address, std::uint64_t size, const TraceNode* node) {
  const bool isAligned = (addressOf(address) & (size - 1)) == 0;
  const std::size_t inside = isAligned ? filledBytes(addressOf(address), size, Touch::Read, node) : 0;
  checkRead(address, inside != 0 ? inside : size, node);
}

void __saber_check_global(const void* global, std::uint64_t size, const void* address) {
  Range extent{addressOf(global), addressOf(global) + size};
  if (size == 0) {
    if (!isAssuming()) endIfBlockedSymbol(extent.begin);
    const Global* known = globalAround(extent.begin);
    if (known == nullptr) return;
    extent = known->bytes;
  }
  if (!extent.holds(addressOf(address))) endRun(Ending::BadAccess, Cause::IndexesGlobalOutOfBounds);
}

void __saber_copy(void* to, const void* from, std::uint64_t size, const TraceNode* node) {
  copyChecked(to, from, size, node);
}

void __saber_set(void* to, int byte, std::uint64_t size, const TraceNode* node) {
  setChecked(to, byte, size, node);
}
}

}  // namespace saber::guards
