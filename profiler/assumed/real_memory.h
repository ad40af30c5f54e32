// The memory of a run that was suspended at an inner call. While that call is made again on assumed memory,
// each cell that it reads is copied from here. The cells are then a harvested input: they repeat the call, on
// a state that the program really made, without the run that led to it.
#pragma once

#include <vector>

#include "layout/layout.h"
#include "profiler/assumed/program_addresses.h"

namespace saber::profiler::assumed {

class RealMemory final : public layout::Memory {
public:
  explicit RealMemory(const ProgramAddresses& addresses) : addresses_(addresses) {}

  // Sets `value` to Nothing, or to the assumed address that stands for a real pointer to `size` bytes.
  // Returns false if there is none, as for a pointer into a library.
  bool translate(const std::byte* pointer, std::size_t size, Value& value);
  // The address of a block of its own for an object that lies within another, such as an item of a container.
  AssumedAddress separate(const std::byte* object);
  // Returns null if the block is no copy of real memory.
  const std::byte* originOf(std::uint32_t block) const;

  static bool looksLikePointer(std::uint64_t word);

  std::byte* allocate(std::size_t /*size*/, std::size_t /*alignment*/) override { return nullptr; }
  std::size_t readableBytes(const void* address, std::size_t atMost) override;
  std::span<std::byte> blockAround(const void* address) override;

private:
  const ProgramAddresses& addresses_;
  std::vector<std::span<const std::byte>> blocks_;
  std::unordered_map<std::uint32_t, const std::byte*> symbols_;
};

}  // namespace saber::profiler::assumed
