#include "profiler/jit/object_memory.h"

#include <memory>
#include <utility>

#include "core/reason.h"
#include "profiler/jit/share_sizes.h"
#include "runtime/guards/region.h"

namespace saber::profiler::jit {
namespace {

using guards::kPageSize;

// The region is shared by the whole process. A second ObjectAllocator therefore gets no shares, and continues
// where the first one stopped.
bool sharesAreTaken = false;
PerArea<std::size_t> taken{};

std::span<std::byte> restOf(guards::Area area) {
  return guards::memoryOf(area).subspan(taken[indexOf(area)]);
}

}  // namespace

ObjectMemory::ObjectMemory(UnitId unit, const PerArea<std::span<std::byte>>& pages) : pages_(pages) {
  for (const std::span<std::byte> part : pages_) guards::openPages(numberOf(unit), part);
}

std::byte* ObjectMemory::allocate(guards::Area area, std::size_t size, std::size_t alignment) {
  const std::span<std::byte> left = pages_[indexOf(area)].subspan(used_[indexOf(area)]);
  void* begin = left.data();
  std::size_t space = left.size();
  if (std::align(std::max(alignment, guards::kGranule), size, begin, space) == nullptr) return nullptr;
  used_[indexOf(area)] += left.size() - space + size;
  return static_cast<std::byte*>(begin);
}

void ObjectMemory::seal() {
  for (const guards::Area area : kAreas) guards::sealPages(area, pages_[indexOf(area)]);
}

ObjectAllocator::ObjectAllocator(const Program& program) {
  const bool isFirst = !std::exchange(sharesAreTaken, true);
  std::vector<UnitSize> units;
  for (std::uint32_t unit = 0; unit < program.unitCount(); ++unit)
    units.push_back(program.unit(UnitId{unit}).size);
  for (const guards::Area area : kAreas) {
    for (const std::size_t size : isFirst ? shareSizes(units, area, guards::memoryOf(area).size())
                                          : std::vector<std::size_t>(units.size())) {
      shares_[indexOf(area)].push_back(restOf(area).first(size));
      taken[indexOf(area)] += size;
    }
  }
}

ObjectMemory ObjectAllocator::reserve(UnitId unit, const PerArea<std::size_t>& sizes) const {
  PerArea<std::span<std::byte>> pages;
  PerArea<std::size_t> nowTaken = taken;
  for (const guards::Area area : kAreas) {
    const std::size_t index = indexOf(area);
    const std::size_t size = guards::alignUp(sizes[index], kPageSize);
    if (const std::span<std::byte> share = shares_[index][indexOf(unit)]; size <= share.size()) {
      pages[index] = share.first(size);
    } else if (size <= restOf(area).size()) {
      pages[index] = restOf(area).first(size);
      nowTaken[index] += size;
    } else {
      throw Unsupported(Reason{Cause::FileTooLarge, {}, {}, size / guards::kMebibyte + 1});
    }
  }
  taken = nowTaken;
  return {unit, pages};
}

}  // namespace saber::profiler::jit
