#include "runtime/guards/region.h"

#include <sys/mman.h>

#include <cerrno>
#include <system_error>

namespace saber::guards {
namespace {

void* mapAnonymous(Address at, std::size_t size, int protection) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (at != 0 ? MAP_FIXED_NOREPLACE : 0);
  void* mapped = mmap(pointerTo(at), size, protection, flags, -1, 0);
  if (mapped == MAP_FAILED) {
    throw std::system_error(errno, std::generic_category(), "cannot reserve address space for user code");
  }
  // These mappings are sparse: huge pages would multiply their cost.
  madvise(mapped, size, MADV_NOHUGEPAGE);
  return mapped;
}

}  // namespace

void mapRegion() {
  mapAnonymous(kRegion.begin, kRegion.size(), PROT_NONE);
  // A probe of the region's last byte loads a whole word of shadow.
  mapAnonymous(abi::kShadowBase, kRegion.size() + kPageSize, PROT_READ | PROT_WRITE);
  for (const Range& zone :
       {kStack, kLibraryData, kBlockedSymbols, kArena, kGrowableBuffers, kLocals, kSignalStack, kAssumed}) {
    protect(zone, PROT_READ | PROT_WRITE);
  }
  // Below this, an access takes the slow path, which allows only the frames that are in use.
  constexpr std::size_t kOftenUsedStack = 32 * 1024;
  permit(kStack.end - kOftenUsedStack, kOftenUsedStack, Access::ReadWrite);
}

void protect(Range pages, int protection) {
  if (mprotect(pointerTo(pages.begin), pages.size(), protection) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot protect memory");
  }
}

std::byte* reserveMemory(std::size_t size) {
  return static_cast<std::byte*>(mapAnonymous(0, size, PROT_READ | PROT_WRITE));
}

}  // namespace saber::guards
