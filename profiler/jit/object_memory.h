// Where objects lie in the guards' region.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "core/program.h"
#include "runtime/guards/linking.h"

namespace saber::profiler {

inline constexpr std::array kAreas{guards::Area::Code, guards::Area::Constants, guards::Area::Data};
template <class T>
using PerArea = std::array<T, kAreas.size()>;

// The pages of one object. They are never given back.
class ObjectMemory {
public:
  explicit ObjectMemory(const PerArea<std::span<std::byte>>& pages);

  // Zeroed and writable until `seal`. Null if less was reserved.
  std::byte* allocate(guards::Area area, std::size_t size, std::size_t alignment);
  void seal();

private:
  PerArea<std::span<std::byte>> pages_;
  PerArea<std::size_t> used_{};
};

// Half of each area is split evenly among the units, so that a unit's addresses do not depend on what was
// loaded before it. What does not fit its share goes to the other half, in order of arrival.
class MemoryPlan {
public:
  explicit MemoryPlan(std::size_t unitCount);

  // Throws Unsupported if the region is full.
  ObjectMemory reserve(UnitId unit, const PerArea<std::size_t>& sizes) const;

private:
  PerArea<std::size_t> shares_{};
};

}  // namespace saber::profiler
