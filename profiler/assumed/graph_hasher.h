// Hashes data together with all that it points to. Pointers count by what they point to and not by their
// addresses, so two calls that build the same structure get the same hash, however large or cyclic it is.
#pragma once

#include <unordered_map>
#include <utility>
#include <vector>

#include "profiler/assumed/program_addresses.h"
#include "profiler/assumed/windows.h"
#include "runtime/guards/guards.h"

namespace saber::profiler::assumed {

// Memory that nothing has written holds a byte that depends on the variant. This maps those bytes to one.
inline std::uint8_t withoutFill(std::byte byte) {
  return static_cast<std::uint8_t>(byte) == guards::kRareFills[1] ? guards::kRareFills[0]
                                                                  : static_cast<std::uint8_t>(byte);
}

class GraphHasher {
public:
  GraphHasher(TypeNodes& types, const ProgramAddresses& addresses, Windows& windows, layout::Memory& arena)
      : types_(types), addresses_(addresses), windows_(windows), arena_(arena) {}

  // These two leave the heap blocks that they meet for `finish`. A null type means that it is not known.
  Hash ofPointer(const std::byte* pointer, const TypeNode* pointee);
  Hash ofObject(std::span<const std::byte> bytes, const TypeNode* type);
  Hash ofContainer(const std::byte* at, const layout::Layout& layout);
  // Adds the heap blocks that were met, and those that they lead to, and forgets them.
  Hash finish(Hash hash);

  // Whether it met a pointer to a local variable, whose size and contents it cannot know.
  bool takeMetLocal() { return std::exchange(metLocal_, false); }
  std::size_t takeBytesHashed() { return std::exchange(bytesHashed_, 0); }

private:
  struct Pending {
    std::span<const std::byte> bytes;
    const TypeNode* type;
  };

  Hash ofBytes(std::span<const std::byte> bytes);
  Hash ofConstant(const std::byte* pointer);
  Hash ofBlock(const Pending& block);

  TypeNodes& types_;
  const ProgramAddresses& addresses_;
  Windows& windows_;
  layout::Memory& arena_;
  std::unordered_map<const std::byte*, std::size_t> numbers_;
  std::vector<Pending> pending_;
  unsigned depth_ = 0;
  bool metLocal_ = false;
  std::size_t bytesHashed_ = 0;
};

}  // namespace saber::profiler::assumed
