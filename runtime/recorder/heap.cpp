#include "runtime/recorder/heap.h"

#include <malloc.h>
#include <sched.h>
#include <sys/mman.h>

#include <atomic>
#include <cerrno>
#include <cstdlib>

extern "C" {
void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* block, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);
void __libc_free(void* block);
}

namespace saber::recorder::heap {
namespace {

constexpr Address kGranule = 16;  // every block starts on one
constexpr Address kPage = 4096;
constexpr Address kZone = Address{1} << 28U;
constexpr Address kAddressLimit = Address{1} << 47U;
// Marking the pages of a larger block would cost more than the program may ever spend on it.
constexpr std::size_t kLargestTracked = std::size_t{1} << 30U;

// The shadow of one zone of the address space. Only the parts that are touched take memory.
struct Shadow {
  std::atomic<std::uint32_t> sizes[kZone / kGranule];  // 1 + the size of the live block that starts here
  std::atomic<Address> starts[kZone / kPage];  // the start of the last block that reached into this page
};

constinit std::atomic<Shadow*> shadows[kAddressLimit / kZone];
constinit std::atomic<bool> tracking;
constinit std::atomic<bool> freesAreBlocked;
constinit thread_local bool blocksFreesHere = false;

Shadow* shadowOf(Address address) {
  return address < kAddressLimit ? shadows[address / kZone].load(std::memory_order_acquire) : nullptr;
}

Shadow* makeShadow(Address address) {
  Shadow* known = shadowOf(address);
  if (known != nullptr || address >= kAddressLimit) return known;
  void* fresh = mmap(nullptr, sizeof(Shadow), PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (fresh == MAP_FAILED) return nullptr;
  if (!shadows[address / kZone].compare_exchange_strong(known, static_cast<Shadow*>(fresh))) {
    munmap(fresh, sizeof(Shadow));
  }
  return shadowOf(address);
}

std::atomic<std::uint32_t>& sizeEntry(Shadow& shadow, Address address) {
  return shadow.sizes[address % kZone / kGranule];
}

bool tracks(std::size_t size) {
  return tracking.load(std::memory_order_relaxed) && size <= kLargestTracked;
}

void* remember(void* block, std::size_t size) {
  const Address start = addressOf(block);
  Shadow* shadow = block != nullptr && tracks(size) ? makeShadow(start) : nullptr;
  if (shadow == nullptr) return block;
  sizeEntry(*shadow, start).store(size + 1, std::memory_order_relaxed);
  for (Address page = start / kPage * kPage + kPage; page <= start + size; page += kPage) {
    if (Shadow* later = makeShadow(page)) {
      later->starts[page % kZone / kPage].store(start, std::memory_order_relaxed);
    }
  }
  return block;
}

// Returns 1 + its size, or 0 if it was not tracked.
std::uint32_t forget(void* block) {
  Shadow* shadow = shadowOf(addressOf(block));
  if (shadow == nullptr) return 0;
  // A thread that is capturing an image either no longer finds the block, or is noticed here and waited for.
  const std::uint32_t entry = sizeEntry(*shadow, addressOf(block)).exchange(0);
  while (freesAreBlocked.load() && !blocksFreesHere) sched_yield();
  return entry;
}

void* zeroed(void* block, std::size_t size) {
  if (block != nullptr && tracks(size)) std::memset(block, 0, size);
  return remember(block, size);
}

void* allocate(std::size_t size) {
  // calloc leaves fresh pages untouched, but is slower than malloc for small blocks.
  if (size > kPage && tracks(size)) return remember(__libc_calloc(1, size), size);
  return zeroed(__libc_malloc(size), size);
}

void* reallocate(void* block, std::size_t size) {
  if (block == nullptr) return allocate(size);
  const std::uint32_t entry = forget(block);
  auto* moved = static_cast<char*>(__libc_realloc(block, size));
  if (entry == 0) return moved;
  const std::size_t oldSize = entry - 1;
  if (moved == nullptr && size != 0) remember(block, oldSize);
  if (moved != nullptr && size > oldSize && tracks(size)) std::memset(moved + oldSize, 0, size - oldSize);
  return remember(moved, size);
}

}  // namespace

void track() {
  tracking = true;
}

Region blockAround(Address address) {
  Shadow* shadow = shadowOf(address);
  if (shadow == nullptr) return {};
  Address start = address / kGranule * kGranule;
  while (sizeEntry(*shadow, start) == 0 && start % kPage != 0) start -= kGranule;
  if (sizeEntry(*shadow, start) == 0) start = shadow->starts[address % kZone / kPage];

  shadow = shadowOf(start);
  const std::uint32_t entry = shadow == nullptr ? 0 : sizeEntry(*shadow, start).load();
  const Region block{start, start + entry - 1};
  return entry != 0 && block.holdsOrEndsAt(address) ? block : Region{};
}

FreeBlocker::FreeBlocker() {
  blocksFreesHere = true;
  freesAreBlocked = true;
}

FreeBlocker::~FreeBlocker() {
  freesAreBlocked = false;
  blocksFreesHere = false;
}

}  // namespace saber::recorder::heap

namespace heap = saber::recorder::heap;

extern "C" {

void* malloc(std::size_t size) noexcept {
  return heap::allocate(size);
}

void* calloc(std::size_t count, std::size_t size) noexcept {
  return heap::remember(__libc_calloc(count, size), count * size);
}

void* realloc(void* block, std::size_t size) noexcept {
  return heap::reallocate(block, size);
}

void free(void* block) noexcept {
  if (block != nullptr) heap::forget(block);
  __libc_free(block);
}

void* memalign(std::size_t alignment, std::size_t size) noexcept {
  return heap::zeroed(__libc_memalign(alignment, size), size);
}

void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  return memalign(alignment, size);
}

int posix_memalign(void** block, std::size_t alignment, std::size_t size) noexcept {
  if (alignment < sizeof(void*) || (alignment & (alignment - 1)) != 0) return EINVAL;
  void* fresh = memalign(alignment, size);
  if (fresh == nullptr) return ENOMEM;
  *block = fresh;
  return 0;
}
}
