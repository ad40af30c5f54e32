// Allocates memory for the code, constants and data of the object files that the JIT loads. The memory comes
// from the fixed address range that saber's run-time checks (the guards) manage. Where possible, a file gets
// the same addresses whatever was loaded before it, so that results are repeatable.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "core/program.h"
#include "runtime/guards/linking.h"

namespace saber::profiler::jit {

inline constexpr std::array kAreas{guards::Area::Code, guards::Area::Constants, guards::Area::Data};
template <class T>
using PerArea = std::array<T, kAreas.size()>;

inline guards::FileNumber numberOf(UnitId unit) {
  return static_cast<guards::FileNumber>(unit);
}

// The pages of one object file. They are never freed.
class ObjectMemory {
public:
  ObjectMemory(UnitId unit, const PerArea<std::span<std::byte>>& pages);

  // Returns zeroed memory that is writable until `seal` is called, or null if too little was reserved.
  std::byte* allocate(guards::Area area, std::size_t size, std::size_t alignment);
  void seal();

private:
  PerArea<std::span<std::byte>> pages_;
  PerArea<std::size_t> used_{};
};

// Each unit has its own share of each area, so that its addresses do not depend on what was loaded before it.
// Whatever does not fit into its share goes to the rest of the area, in the order of loading.
class ObjectAllocator {
public:
  explicit ObjectAllocator(const Program& program);

  // Throws Unsupported if the region is full.
  ObjectMemory reserve(UnitId unit, const PerArea<std::size_t>& sizes) const;

private:
  PerArea<std::vector<std::span<std::byte>>> shares_;  // by unit
};

}  // namespace saber::profiler::jit
