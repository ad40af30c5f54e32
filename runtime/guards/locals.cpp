#include "runtime/guards/locals.h"

#include <algorithm>

#include "runtime/guards/call.h"

namespace saber::guards {
namespace {

// The margin on each side of an array, as in the heap.
constexpr std::size_t kLeastMargin = 32;

Address top = kLocals.begin;

void releaseDownTo(Address mark) {
  if (mark < kLocals.begin || mark >= top || mark % kGranule != 0) return;
  forbid({mark, top});
  top = mark;
}

}  // namespace

void releaseAllLocals() {
  releaseDownTo(kLocals.begin);
}

extern "C" {

void* __saber_locals_mark() {
  return pointerTo(top);
}

void* __saber_local(std::uint64_t size, std::uint64_t alignment) {
  const std::size_t margin = kLeastMargin + call.conditions.variant % 4 * kGranule;
  const Address begin = alignUp(top + margin, std::max<std::size_t>(alignment, kGranule));
  const Address end = alignUp(begin + size, kGranule) + margin;
  if (size > kLocals.size() || end > kLocals.end) endRun(Ending::OutOfFuel, Cause::OverflowsStack);
  burnForAllocation(size);
  fillGranules(pointerTo(top), static_cast<std::uint8_t>(__saber_fill), end - top);
  permitBlock(begin, size);
  top = end;
  return pointerTo(begin);
}

void __saber_locals_release(void* mark) {
  releaseDownTo(addressOf(mark));
}
}

}  // namespace saber::guards
