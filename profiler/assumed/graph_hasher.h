// Hashes data together with all that it points to. Pointers count by what they point to and not by their
// addresses, so two calls that build the same structure get the same hash, however large or cyclic it is.
#pragma once

#include <unordered_map>
#include <unordered_set>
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

  // Forgets the last call.
  void reset();

  // These leave the heap blocks that they meet for `finish`. A null type means that it is not known.
  Hash ofPointer(const std::byte* pointer, const TypeNode* pointee);

  // An integer counts as a pointer only if it is the address of something.
  Hash ofNumber(std::uint64_t word);
  Hash ofObject(std::span<const std::byte> bytes, const TypeNode* type);
  Hash ofContainer(const std::byte* at, const layout::Layout& layout);
  // Adds the heap blocks that were met, and those that they lead to, and forgets them.
  Hash finish(Hash hash);

  // Whether it met a pointer to a local variable, whose size and contents it cannot know.
  bool takeMetLocal() { return std::exchange(metLocal_, false); }
  std::size_t bytesHashed() const { return bytesHashed_; }

  // Each output is hashed by itself, which hides that two of them point to the same heap block.
  // `sharedBlocks` counts how often that happened since `startOutputs`.
  void startOutputs();
  std::size_t sharedBlocks() const { return sharedBlocks_; }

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

  std::unordered_set<const std::byte*> blocksOfOutputs_;
  std::size_t sharedBlocks_ = 0;
  bool isInTable_ = false;
  unsigned depth_ = 0;
  bool metLocal_ = false;
  std::size_t bytesHashed_ = 0;
};

}  // namespace saber::profiler::assumed
