#include "profiler/sequences/api_types.h"

#include <algorithm>

#include "runtime/guards/guards.h"

namespace saber::profiler::sequences {

abi::Thunk Callable::thunkFor(const std::byte* object) const {
  for (const Callable* other : overrides) {
    if (dispatchesTo(object, other->address)) return other->thunk;
  }
  return !isVirtual || dispatchesTo(object, address) ? thunk : nullptr;
}

std::optional<std::size_t> ClassInfo::offsetOf(const ClassInfo& base) const {
  for (const auto& [known, offset] : bases) {
    if (known == &base) return offset;
  }
  return std::nullopt;
}

bool dispatchesTo(const std::byte* object, const void* function) {
  constexpr std::size_t kLargestVtable = 256 * sizeof(void*);
  if (guards::readableBytes(object, sizeof(void*)) < sizeof(void*)) return false;
  const auto* vtable = *reinterpret_cast<const void* const* const*>(object);
  return std::ranges::count(std::span(vtable, guards::readableBytes(vtable, kLargestVtable) / sizeof(void*)),
                            function) > 0;
}

}  // namespace saber::profiler::sequences
