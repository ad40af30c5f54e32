// The second step of taking a snapshot of a call's arguments in the recorder. Capture (capture.h) walks
// memory and collects address ranges and pointers in an ImageDraft. `makeImage` turns that into an Image,
// which has numbered blocks instead of addresses, so that it can be stored and replayed in another process.
#pragma once

#include <cstdint>
#include <vector>

#include "core/function_ref.h"
#include "core/image.h"
#include "runtime/recorder/region.h"

namespace saber::recorder {

struct ImageDraft {
  // Extents that overlap become one block. Blocks are numbered in the order of their first extents.
  struct Extent {
    Region region;
    Symbol global;
  };
  static constexpr std::uint32_t kAnyExtent = ~0U;
  struct Pointer {
    Address at;
    Address value;
    LinkKind aim;
    // The index of an extent, or kAnyExtent, or the index of a symbol. For a symbol, `value` is the addend.
    std::uint32_t target;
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

// Copies the data from memory. A word of data for which `isAddress` holds is a pointer that no type declared,
// and is left out.
Image makeImage(ImageDraft draft, FunctionRef<bool(std::uint64_t word)> isAddress);

}  // namespace saber::recorder
