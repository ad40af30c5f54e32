// Memory for what the guards themselves need during one call, such as the files in memory. User code cannot
// access it, and it does not move the addresses of the user's blocks. Nothing in it is ever freed or
// destroyed, so a run may end at any moment. All of it is reused by the next call.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <new>
#include <string_view>
#include <utility>

namespace saber::guards {

// The block is aligned to 16, and not initialised. Ends the run if the call has used too much.
char* allocateScratch(std::size_t size);
void resetScratch();

// Returns a copy of the parts, one after the other, with a terminator behind it.
std::string_view joinInScratch(std::initializer_list<std::string_view> parts);

template <class T, class... Arguments>
T* makeInScratch(Arguments&&... arguments) {
  return new (allocateScratch(sizeof(T))) T{std::forward<Arguments>(arguments)...};
}

template <class T>
struct ScratchAllocator {
  using value_type = T;

  ScratchAllocator() = default;
  template <class Other>
  explicit ScratchAllocator(const ScratchAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) { return reinterpret_cast<T*>(allocateScratch(count * sizeof(T))); }
  void deallocate(T* /*block*/, std::size_t /*count*/) {}
  bool operator==(const ScratchAllocator&) const = default;
};

template <class Key, class Value>
using ScratchMap = std::map<Key, Value, std::less<>, ScratchAllocator<std::pair<const Key, Value>>>;

}  // namespace saber::guards
