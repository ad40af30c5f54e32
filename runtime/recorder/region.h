// An address range, and helpers for reading raw memory, for the library that records calls in the user's
// tests.
#pragma once

#include <cstdint>
#include <cstring>

namespace saber::recorder {

using Address = std::uintptr_t;

struct Region {
  Address low = 0;
  Address high = 0;

  explicit operator bool() const { return low != 0; }
  std::uint64_t size() const { return high - low; }
  bool holds(Address address) const { return address >= low && address < high; }
  bool holdsOrEndsAt(Address address) const { return address >= low && address <= high; }
};

inline Address addressOf(const void* pointer) {
  return reinterpret_cast<Address>(pointer);
}
inline char* bytesAt(Address address) {
  return reinterpret_cast<char*>(address);
}

inline std::uint64_t wordAt(Address address) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytesAt(address), sizeof word);
  return word;
}

}  // namespace saber::recorder
