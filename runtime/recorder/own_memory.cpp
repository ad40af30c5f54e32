// The recorder's own `new`, which the program does not see. It avoids the program's heap, because a probe may
// fire inside the program's allocator or in a signal handler. Callers hold the recorder's lock.
#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <new>

namespace {

struct alignas(16) Header {
  Header* nextFree;
  unsigned sizeClass;  // the block takes 2 to this power of bytes, with its header
};

constexpr std::size_t kSlab = 1 << 20;

constinit Header* freeLists[64];
constinit char* slab = nullptr;
constinit std::size_t slabLeft = 0;

Header* takeFromSlab(std::size_t size) {
  if (size > slabLeft) {
    slabLeft = std::max(size, kSlab);
    void* fresh = mmap(nullptr, slabLeft, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (fresh == MAP_FAILED) std::abort();
    slab = static_cast<char*>(fresh);
  }
  slabLeft -= size;
  return reinterpret_cast<Header*>(slab + slabLeft);
}

}  // namespace

void* operator new(std::size_t size) {
  const unsigned sizeClass = std::bit_width(size + sizeof(Header) - 1);
  Header* header = freeLists[sizeClass];
  if (header != nullptr) {
    freeLists[sizeClass] = header->nextFree;
  } else {
    header = takeFromSlab(std::size_t{1} << sizeClass);
  }
  header->sizeClass = sizeClass;
  return header + 1;
}

void operator delete(void* block) noexcept {
  if (block == nullptr) return;
  Header* header = static_cast<Header*>(block) - 1;
  header->nextFree = freeLists[header->sizeClass];
  freeLists[header->sizeClass] = header;
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
  operator delete(block);
}
