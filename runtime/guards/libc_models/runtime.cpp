// What user code must get from the guards, whatever the code base defines: probes, the heap and errno.
#include <malloc.h>

#include <cerrno>
#include <cstdlib>

#include "runtime/guards/access.h"
#include "runtime/guards/heap.h"
#include "runtime/guards/libc_models/library_state.h"
#include "runtime/guards/libc_models/models.h"
#include "runtime/guards/pages.h"

namespace saber::guards {

void* allocateLibraryData(std::size_t size, Access access, std::size_t margin) {
  static Address next = kLibraryData.begin;
  const Address begin = alignUp(next + margin, kGranule);
  next = begin + size + margin;
  permit(begin, size, access);
  restoreOnEveryCall({begin, begin + size});
  return pointerTo(begin);
}

bool allocationFails() {
  std::uint32_t& left = libraryState.allocationsUntilFailure;
  if (left == 0 || --left != 0) return false;
  errno = ENOMEM;
  return libraryState.hasAllocationFailed = true;
}

void failAllocation(std::uint32_t nth) {
  libraryState.allocationsUntilFailure = nth;
}

bool hasAllocationFailed() {
  return libraryState.hasAllocationFailed;
}

void addRuntime() {
  reserve({"__saber_fuel"}, &__saber_fuel);
  reserve({"__saber_block"}, __saber_block);
  reserve({"__saber_fast_limit"}, &__saber_fast_limit);
  reserve({"__saber_read"}, __saber_read);
  reserve({"__saber_write"}, __saber_write);
  reserve({"__saber_read_word"}, __saber_read_word);
  reserve({"__saber_check_global"}, __saber_check_global);
  reserve({"__saber_locals_mark"}, __saber_locals_mark);
  reserve({"__saber_local"}, __saber_local);
  reserve({"__saber_locals_release"}, __saber_locals_release);
  reserve({"__saber_fill"}, &__saber_fill);
  reserve({"__saber_first_hit"}, __saber_first_hit);
  reserve({"__saber_observing"}, &__saber_observing);
  reserve({"__saber_compare"}, __saber_compare);
  reserve({"__saber_compare_real"}, __saber_compare_real);
  reserve({"__saber_intercepting"}, &__saber_intercepting);
  reserve({"__saber_callee"}, __saber_callee);
  reserve({"__saber_expose"}, __saber_expose);
  reserve({"__saber_variadic"}, &__saber_variadic);
  reserve({"__saber_stop"}, __saber_stop);
  reserve({"__saber_system_call"}, __saber_system_call);
  reserve({"__saber_copy"}, __saber_copy);
  reserve({"__saber_set"}, __saber_set);

  // The longer names are those that C libraries use within themselves.
  reserve(
      {"malloc", "__libc_malloc"},
      +[](std::size_t size) { return allocationFails() ? nullptr : malloc(size); });
  reserve(
      {"calloc", "__libc_calloc"},
      +[](std::size_t count, std::size_t size) { return allocationFails() ? nullptr : calloc(count, size); });
  reserve(
      {"realloc", "__libc_realloc"}, +[](void* block, std::size_t size) {
        return size != 0 && allocationFails() ? nullptr : realloc(block, size);
      });
  reserve({"free", "__libc_free"}, free);
  reserve({"memalign", "aligned_alloc"}, memalign);
  reserve({"posix_memalign"}, posix_memalign);
  reserve({"valloc"}, +[](std::size_t size) { return memalign(kPageSize, size); });
  reserve({"malloc_usable_size"}, +[](void* block) { return block != nullptr ? sizeOfUserBlock(block) : 0; });
  provide(
      {"reallocarray"}, +[](void* block, std::size_t count, std::size_t size) {
        const std::size_t bytes = saturatedProduct(count, size);
        return bytes != 0 && allocationFails() ? nullptr : realloc(block, bytes);
      });
  reserve({"__errno_location", "___errno_location"}, __errno_location);

  reserve({"__dso_handle"}, libraryVariable<void*>());
}

}  // namespace saber::guards
