// A simple block allocator in saber's own process. It lets the layout code build and read values of the
// user's types outside a worker, to print or patch recorded calls. No user code ever sees this memory.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "layout/layout.h"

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
  // Each block has a spare byte, so that its end is never the start of another.
  std::vector<std::vector<std::byte>> blocks_;
  std::map<std::uintptr_t, std::uint32_t> numbers_;
};

}  // namespace saber::recording
