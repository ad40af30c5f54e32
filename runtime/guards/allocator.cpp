// Replaces malloc for the whole process, since the C++ library allocates on behalf of user code too.
#include <malloc.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstdlib>

#include "runtime/guards/access.h"
#include "runtime/guards/assumed_access.h"
#include "runtime/guards/call.h"
#include "runtime/guards/heap.h"

using namespace saber::guards;

extern "C" {

void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* block, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);
void __libc_free(void* block);

void* malloc(std::size_t size) noexcept {
  return call.inUserCode ? allocateForUser(size, kGranule) : __libc_malloc(size);
}

void free(void* block) noexcept {
  if (block == nullptr) return;
  if (call.inUserCode) return freeForUser(block);
  if (!kRegion.holds(addressOf(block))) __libc_free(block);
}

void* calloc(std::size_t count, std::size_t size) noexcept {
  if (!call.inUserCode) return __libc_calloc(count, size);
  const std::size_t bytes = saturatedProduct(count, size);
  void* block = allocateForUser(bytes, kGranule);
  return kLargeBlocks.holds(addressOf(block)) ? block : std::memset(block, 0, bytes);
}

void* realloc(void* block, std::size_t size) noexcept {
  if (!call.inUserCode) return __libc_realloc(block, size);
  if (block == nullptr) return allocateForUser(size, kGranule);
  if (isAssumedBlock(block) && size != 0) return resizeAssumed(block, size), block;
  const std::size_t kept = std::min(sizeOfUserBlock(block), size);
  void* moved = size != 0 ? allocateForUser(size, kGranule) : nullptr;
  copyChecked(moved, block, kept);
  freeForUser(block);
  return moved;
}

void* memalign(std::size_t alignment, std::size_t size) noexcept {
  if (!call.inUserCode) return __libc_memalign(alignment, size);
  return allocateForUser(size, std::bit_ceil(std::min(alignment, kRegion.size())));
}

void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  return memalign(alignment, size);
}

int posix_memalign(void** result, std::size_t alignment, std::size_t size) noexcept {
  if (!std::has_single_bit(alignment) || alignment < sizeof(void*)) return EINVAL;
  if (call.inUserCode) checkWrite(result, sizeof *result);
  void* block = memalign(alignment, size);
  if (block == nullptr) return ENOMEM;
  *result = block;
  return 0;
}
}
