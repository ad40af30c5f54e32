// The address map of the region, the fixed range in the worker that holds all memory of the sandboxed user
// code: stack, code, globals, heaps and so on. Each byte of the region has a shadow byte that says whether
// user code may read or write it. This header also has the functions that set and test shadow bytes.
#pragma once

#include <emmintrin.h>

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "runtime/abi.h"

namespace saber::guards {

using Address = std::uintptr_t;

inline constexpr std::size_t kPageSize = 4096;
inline constexpr std::size_t kMebibyte = std::size_t{1} << 20U;
// The alignment that malloc guarantees, and the width of a vector store.
inline constexpr std::size_t kGranule = 16;

inline Address addressOf(const void* pointer) {
  return reinterpret_cast<Address>(pointer);
}
template <class T = std::byte>
T* pointerTo(Address address) {
  return reinterpret_cast<T*>(address);
}
constexpr Address alignDown(Address address, std::size_t alignment) {
  return address & ~(alignment - 1);
}
constexpr Address alignUp(Address address, std::size_t alignment) {
  return alignDown(address + alignment - 1, alignment);
}

struct Range {
  Address begin = 0;
  Address end = 0;

  constexpr std::size_t size() const { return end - begin; }
  constexpr bool holds(Address address) const { return address - begin < size(); }
};

constexpr Range zone(std::size_t firstMebibyte, std::size_t mebibytes) {
  const Address begin = abi::kRegionBase + firstMebibyte * kMebibyte;
  return {begin, begin + mebibytes * kMebibyte};
}

inline constexpr Range kRegion{abi::kRegionBase, abi::kRegionBase + abi::kRegionSize};
// The stack is lowest, so that a frame of any size overflows into unmapped memory.
inline constexpr Range kStack = zone(16, 4);
inline constexpr Range kCode = zone(64, 288);
inline constexpr Range kLargeBlocks = zone(368, 64);
inline constexpr Range kConstants = zone(448, 256);
inline constexpr Range kData = zone(704, 448);
inline constexpr Range kPermanentHeap = zone(1152, 128);
inline constexpr Range kLibraryData = zone(1280, 64);      // the variables and tables of the libc models
inline constexpr Range kBlockedSymbols = zone(1344, 128);  // the addresses of missing symbols
inline constexpr Range kFileHandles = zone(1472, 1);       // never mapped
inline constexpr Range kArena = zone(1488, 64);
inline constexpr Range kGrowableBuffers = zone(1568, 128);
inline constexpr Range kLocals = zone(1712, 32);
inline constexpr Range kSignalStack = zone(1760, 1);
inline constexpr Range kAssumed = zone(1792, 256);  // the blocks of assumed memory
static_assert(kAssumed.end < kRegion.end);

// Both throw std::system_error.
void mapRegion();
void protect(Range pages, int protection);
// Reserves address space that takes no memory until it is written.
std::byte* reserveMemory(std::size_t size);

enum class Access : std::uint8_t {
  None = 0,
  Read = abi::kReadable,
  Write = abi::kWritable,
  ReadWrite = abi::kReadable | abi::kWritable,
};

inline std::uint8_t* shadowOf(Address address) {
  return pointerTo<std::uint8_t>(address - abi::kRegionBase + abi::kShadowBase);
}
inline void permit(Address address, std::size_t size, Access access) {
  std::memset(shadowOf(address), static_cast<int>(access), size);
}

// memset for whole, aligned granules. Most blocks are so small that calling it would cost more than the
// stores.
inline void fillGranules(void* to, std::uint8_t byte, std::size_t size) {
  constexpr std::size_t kWorthACall = 512;
  if (size > kWorthACall) {
    std::memset(to, byte, size);
    return;
  }
  const __m128i bytes = _mm_set1_epi8(static_cast<char>(byte));
  // Volatile, or the compiler would turn the loop into memset.
  auto* granules = static_cast<volatile __m128i*>(to);
  for (std::size_t index = 0; index < size / kGranule; ++index) granules[index] = bytes;
}

// Returns a mask that selects the first `count` bytes of a granule.
inline __m128i firstBytes(std::size_t count) {
  const __m128i indexes = _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  return _mm_cmplt_epi8(indexes, _mm_set1_epi8(static_cast<char>(count)));
}

// Makes a block accessible, and the rest of its last granule inaccessible. `begin` must be aligned to a
// granule.
inline void permitBlock(Address begin, std::size_t size) {
  constexpr auto kOpen = static_cast<std::uint8_t>(Access::ReadWrite);
  const std::size_t whole = alignDown(size, kGranule);
  fillGranules(shadowOf(begin), kOpen, whole);
  *reinterpret_cast<__m128i*>(shadowOf(begin + whole)) = firstBytes(size - whole) & _mm_set1_epi8(kOpen);
}

// Makes a range inaccessible. It must consist of whole, aligned granules.
inline void forbid(Range granules) {
  fillGranules(shadowOf(granules.begin), 0, granules.size());
}

constexpr std::uint64_t eightTimes(std::uint8_t byte) {
  return byte * 0x0101'0101'0101'0101U;
}

// Returns how many bytes from `address`, which must be in the region, allow the access. The scan cannot leave
// the region, because its last bytes allow none.
inline std::size_t permittedBytes(Address address, std::size_t atMost, Access access) {
  const std::uint64_t needed = eightTimes(static_cast<std::uint8_t>(access));
  for (std::size_t done = 0; done < atMost; done += sizeof needed) {
    std::uint64_t shadow = 0;
    std::memcpy(&shadow, shadowOf(address + done), sizeof shadow);
    if (const std::uint64_t missing = needed & ~shadow) {
      const std::size_t count = done + __builtin_ctzll(missing) / 8;
      return count < atMost ? count : atMost;
    }
  }
  return atMost;
}

}  // namespace saber::guards
