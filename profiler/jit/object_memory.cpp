#include "profiler/jit/object_memory.h"

#include <memory>
#include <utility>

#include "core/reason.h"
#include "runtime/guards/region.h"

namespace saber::profiler::jit {
namespace {

using guards::kPageSize;

// The region is shared by the whole process. A second ObjectAllocator therefore gets no shares, and continues
// in the overflow half where the first one stopped.
bool sharesAreTaken = false;
PerArea<std::size_t> overflowUsed{};

std::span<std::byte> overflowLeft(guards::Area area) {
  const std::span<std::byte> memory = guards::memoryOf(area);
  return memory.subspan(memory.size() / 2 + overflowUsed[indexOf(area)]);
}

}  // namespace

ObjectMemory::ObjectMemory(const PerArea<std::span<std::byte>>& pages) : pages_(pages) {
  for (const std::span<std::byte> part : pages_) guards::openPages(part);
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

ObjectAllocator::ObjectAllocator(std::size_t unitCount) {
  if (unitCount == 0 || std::exchange(sharesAreTaken, true)) return;
  for (const guards::Area area : kAreas) {
    shares_[indexOf(area)] = guards::alignDown(guards::memoryOf(area).size() / 2 / unitCount, kPageSize);
  }
}

ObjectMemory ObjectAllocator::reserve(UnitId unit, const PerArea<std::size_t>& sizes) const {
  PerArea<std::span<std::byte>> pages;
  PerArea<std::size_t> overflow = overflowUsed;
  for (const guards::Area area : kAreas) {
    const std::size_t index = indexOf(area);
    const std::size_t size = guards::alignUp(sizes[index], kPageSize);
    if (size <= shares_[index]) {
      pages[index] = guards::memoryOf(area).subspan(indexOf(unit) * shares_[index], size);
    } else if (size <= overflowLeft(area).size()) {
      pages[index] = overflowLeft(area).first(size);
      overflow[index] += size;
    } else {
      throw Unsupported(Reason{Cause::FileTooLarge, {}, {}, size / guards::kMebibyte + 1});
    }
  }
  overflowUsed = overflow;
  return ObjectMemory(pages);
}

}  // namespace saber::profiler::jit
