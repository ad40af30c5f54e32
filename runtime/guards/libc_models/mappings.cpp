// Models of the ways to get memory other than malloc: mmap, and the default resource of std::pmr. A mapping
// is a block of the user's heap, and a mapped file is a copy.
#include <malloc.h>
#include <sys/mman.h>

#include <cstdlib>
#include <memory_resource>
#include <utility>

#include "runtime/guards/access.h"
#include "runtime/guards/call.h"
#include "runtime/guards/libc_models/models.h"
#include "runtime/guards/libc_models/paths.h"
#include "runtime/guards/streams.h"

namespace saber::guards {
namespace {

void* failToMap(int error) {
  return errno = error, MAP_FAILED;
}

std::byte* allocatePages(std::size_t size) {
  const std::size_t whole = alignUp(std::min(size, kRegion.size()), kPageSize);
  auto* pages = static_cast<std::byte*>(memalign(kPageSize, whole));
  if (!kLargeBlocks.holds(addressOf(pages))) setChecked(pages, 0, whole);  // large blocks start as zeros
  return pages;
}

void* map(void* /*hint*/, std::size_t size, int protection, int flags, int descriptor, off_t offset) {
  if ((flags & (MAP_FIXED | MAP_FIXED_NOREPLACE)) != 0) endAsForbidden("mmap at a fixed address");
  if (size == 0 || (flags & MAP_TYPE) == 0 || offset < 0 || offset % kPageSize != 0) return failToMap(EINVAL);
  if ((flags & MAP_ANONYMOUS) != 0) return allocatePages(size);

  const Stream* stream = streamOf(descriptor, "mmap");
  if (stream == nullptr) return MAP_FAILED;
  if (!stream->canRead()) return failToMap(EACCES);
  if ((flags & MAP_TYPE) != MAP_PRIVATE && (protection & PROT_WRITE) != 0)
    endAsForbidden("mmap to write a file");
  std::byte* pages = allocatePages(size);
  Stream copy = *stream;
  copy.seek(offset, SEEK_SET);
  copy.read(reinterpret_cast<char*>(pages), alignUp(size, kPageSize));
  return pages;
}

// A mapping stays accessible if only a part of it is unmapped.
int unmap(std::byte* pages, std::size_t size) {
  if (size == 0 || addressOf(pages) % kPageSize != 0) return failWith(EINVAL);
  const std::span<std::byte> block = blockAround(pages);
  if (block.data() == pages && alignUp(size, kPageSize) >= block.size()) std::free(pages);
  return 0;
}

void* remap(std::byte* pages, std::size_t oldSize, std::size_t size, int flags) {
  if ((flags & ~MREMAP_MAYMOVE) != 0) endAsForbidden("mremap to a fixed address");
  if (size == 0 || addressOf(pages) % kPageSize != 0) return failToMap(EINVAL);
  if (size <= alignUp(oldSize, kPageSize)) return pages;
  if (flags == 0) return failToMap(ENOMEM);
  std::byte* moved = allocatePages(size);
  copyChecked(moved, pages, alignUp(oldSize, kPageSize));
  return unmap(pages, oldSize), moved;
}

void addDefaultResource() {
  using Resource = std::pmr::memory_resource;
  static Resource** const kDefault = libraryVariable<Resource*>(std::pmr::new_delete_resource());
  provide({"_ZNSt3pmr20get_default_resourceEv"}, +[] { return *kDefault; });
  provide(
      {"_ZNSt3pmr20set_default_resourceEPNS_15memory_resourceE"}, +[](Resource* resource) {
        return std::exchange(*kDefault, resource != nullptr ? resource : std::pmr::new_delete_resource());
      });
}

}  // namespace

void addMappings() {
  provide({"mmap", "mmap64"}, map);
  provide({"munmap"}, unmap);
  provide({"mremap"}, remap);
  provide({"malloc_trim"}, +[] { return 0; });
  addDefaultResource();
}

}  // namespace saber::guards
