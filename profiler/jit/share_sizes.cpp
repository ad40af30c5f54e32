#include "profiler/jit/share_sizes.h"

#include <algorithm>

#include "runtime/guards/region.h"

namespace saber::profiler::jit {
namespace {

using guards::kPageSize;

// A share is at most this many times the estimate.
constexpr std::size_t kMostHeadroom = 8;

// Each instruction brings code, an entry in a constant table for tracing, and room for relocations.
std::size_t estimateOf(const UnitSize& unit, guards::Area area) {
  switch (area) {
    case guards::Area::Code:
      return 24 * unit.instructions;
    case guards::Area::Constants:
      return 24 * unit.instructions + unit.constantBytes;
    case guards::Area::Data:
      return 12 * unit.instructions + 2 * unit.variableBytes;
  }
  return 0;
}

}  // namespace

std::vector<std::size_t> shareSizes(std::span<const UnitSize> units, guards::Area area,
                                    std::size_t areaSize) {
  if (units.empty()) return {};
  // Estimates are counted in coarse steps, so that an edit seldom moves the other units.
  const std::size_t step = std::max(areaSize / 2 / kMostHeadroom / units.size(), kPageSize);
  std::vector<std::size_t> sizes;
  std::size_t total = 0;
  for (const UnitSize& unit : units) {
    // One huge array must not take the room of all the others.
    const std::size_t estimate = estimateOf(unit, area);
    total += sizes.emplace_back((estimate > areaSize / 16 ? 1 : estimate / step + 1) * step);
  }
  const std::size_t available = std::min(areaSize / 4 * 3, kMostHeadroom * total);
  for (std::size_t& size : sizes)
    size = available < total ? 0 : guards::alignDown(size * available / total, kPageSize);
  return sizes;
}

}  // namespace saber::profiler::jit
