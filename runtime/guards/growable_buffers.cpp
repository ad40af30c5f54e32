#include "runtime/guards/growable_buffers.h"

#include <algorithm>

#include "runtime/guards/bounded_list.h"
#include "runtime/guards/call.h"

namespace saber::guards {
namespace {

// The gap after each buffer. A write into it means that the buffer was too small; one further away is a wild
// write. It is not a multiple of the page size, so that buffers fall into different cache sets.
constexpr std::size_t kGap = 2 * kPageSize + 5 * 64;

struct GrowableBuffer {
  Address begin;
  std::size_t size;
  std::size_t capacity;

  // The size including the rest of the last granule, which a word load may read.
  std::size_t paddedSize() const { return alignUp(size, kGranule); }
  Address limit() const { return alignUp(begin + capacity, kGranule) + kGap; }
};

BoundedList<GrowableBuffer, kGrowableBuffers.size() / kGap> buffers;

GrowableBuffer* bufferOwning(Address address) {
  GrowableBuffer* buffer = std::partition_point(
      buffers.begin(), buffers.end(), [&](const GrowableBuffer& r) { return r.limit() <= address; });
  return buffer != buffers.end() && buffer->begin <= address ? buffer : nullptr;
}

void grow(GrowableBuffer& buffer, std::size_t size) {
  const std::size_t old = buffer.size;
  buffer.size = size;
  std::memset(pointerTo(buffer.begin + old), static_cast<std::uint8_t>(__saber_fill),
              buffer.paddedSize() - old);
  permit(buffer.begin + old, size - old, Access::ReadWrite);
}

}  // namespace

std::byte* allocateGrowableBuffer(std::size_t size, std::size_t capacity, std::size_t skew) {
  capacity = std::max(capacity, size);
  const Address after = buffers.size() != 0 ? buffers[buffers.size() - 1].limit() : kGrowableBuffers.begin;
  const Address begin = after + kPageSize + call.conditions.variant * 3 * kGranule + skew;
  if (capacity > kGrowableBuffers.size() || GrowableBuffer{begin, 0, capacity}.limit() > kGrowableBuffers.end)
    return nullptr;
  grow(buffers.add({begin, 0, capacity}), size);
  std::memset(pointerTo(begin), 0, size);
  return pointerTo(begin);
}

std::size_t growableBufferSize(const std::byte* buffer) {
  return growableBufferAround(addressOf(buffer)).size();
}

bool growBufferFor(Address address, std::size_t size) {
  GrowableBuffer* buffer = bufferOwning(address);
  if (buffer == nullptr) return false;
  const std::size_t offset = address - buffer->begin;
  if (size > buffer->capacity || offset > buffer->capacity - size) {
    endRun(Ending::OutOfMemory, Cause::WritesTooMuch);
  }
  burn((offset + size - buffer->size) / 256);
  grow(*buffer, offset + size);
  return true;
}

std::span<std::byte> growableBufferAround(Address address) {
  const GrowableBuffer* buffer = bufferOwning(address);
  if (buffer == nullptr || address - buffer->begin > buffer->size) return {};
  return {pointerTo(buffer->begin), buffer->size};
}

void resetGrowableBuffers() {
  for (const GrowableBuffer& buffer : buffers) {
    std::memset(pointerTo(buffer.begin), 0, buffer.paddedSize());
    permit(buffer.begin, buffer.size, Access::None);
  }
  buffers.clear();
}

}  // namespace saber::guards
