// What a walk through memory found, by address, and how that becomes an image without addresses.
#pragma once

#include <cstdint>
#include <vector>

#include "core/function_ref.h"
#include "core/image.h"
#include "runtime/recorder/region.h"

namespace saber::recorder {

struct Findings {
  // Extents that overlap become one block. Blocks are numbered in the order of their first extents.
  struct Extent {
    Region region;
    Symbol global;
  };
  static constexpr std::uint32_t kAnyExtent = ~0U;
  struct Pointer {
    Address at;
    Address value;
    Aim aim;
    std::uint32_t target;  // an extent or kAnyExtent, or a symbol; then `value` is the addend
  };
  struct Bits {
    Address at;
    std::uint8_t mask;
  };
  struct Root {
    std::uint32_t position;
    Address address;
    std::uint32_t extent;
  };

  std::vector<Extent> extents;
  std::vector<Region> data;  // each inside an extent, as are `pointers` and `bits`
  std::vector<Pointer> pointers;
  std::vector<Bits> bits;
  std::vector<Root> roots;
  std::vector<Symbol> symbols;
};

// Reads the data. A word of them that `isAddress` is a pointer that no type told of, and is left out.
Image makeImage(Findings findings, FunctionRef<bool(std::uint64_t word)> isAddress);

}  // namespace saber::recorder
