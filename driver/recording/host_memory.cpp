#include "driver/recording/host_memory.h"

#include <algorithm>

namespace saber::recording {

std::byte* HostMemory::allocate(std::size_t size, std::size_t /*alignment*/) {
  std::byte* bytes = blocks_.emplace_back(size + 1).data();
  numbers_[reinterpret_cast<std::uintptr_t>(bytes)] = blocks_.size() - 1;
  return bytes;
}

std::size_t HostMemory::readableBytes(const void* address, std::size_t atMost) {
  const std::span<std::byte> around = blockAround(address);
  if (around.empty()) return 0;
  return std::min<std::size_t>(atMost,
                               around.data() + around.size() - static_cast<const std::byte*>(address));
}

std::span<std::byte> HostMemory::blockAround(const void* address) {
  const auto number = numberAround(address);
  return number ? block(*number) : std::span<std::byte>();
}

std::span<std::byte> HostMemory::block(std::uint32_t number) {
  return std::span(blocks_[number]).first(blocks_[number].size() - 1);
}

std::optional<std::uint32_t> HostMemory::numberAround(const void* address) const {
  const auto place = reinterpret_cast<std::uintptr_t>(address);
  auto next = numbers_.upper_bound(place);
  if (next == numbers_.begin()) return std::nullopt;
  const auto [start, number] = *--next;
  return place - start < blocks_[number].size() ? std::optional(number) : std::nullopt;
}

}  // namespace saber::recording
