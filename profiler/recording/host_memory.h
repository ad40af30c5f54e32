// Memory in saber's own process, in which layouts build and read values. No user code ever sees it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "profiler/layout/layout.h"

namespace saber::recording {

class HostMemory final : public layout::Memory {
public:
  std::byte* allocate(std::size_t size, std::size_t alignment) override;
  std::size_t readableBytes(const void* address, std::size_t atMost) override;
  std::span<std::byte> blockAround(const void* address) override;

  // Blocks are numbered in order of allocation.
  std::size_t count() const { return blocks_.size(); }
  std::span<std::byte> block(std::uint32_t number);
  std::optional<std::uint32_t> numberAround(const void* address) const;

private:
  std::vector<std::vector<std::byte>>
      blocks_;  // each with a spare byte, so that its end is not another's start
  std::map<std::uintptr_t, std::uint32_t> numbers_;
};

}  // namespace saber::recording
