// Blocks so large that filling and shadowing them would be most of a call's time: windows, hash tables,
// pools. Page protection guards them instead, so each costs only the pages that are touched. They start as
// zeros.
#pragma once

#include <cstddef>
#include <span>

#include "runtime/guards/region.h"

namespace saber::guards {

inline constexpr std::size_t kSmallestLargeBlock = kMebibyte / 2;

// Aligned to a page. Null if there is no room.
std::byte* allocateLarge(std::size_t size);
// The live block that holds `address` or ends at it, or an empty span.
std::span<std::byte> largeBlockAround(Address address);
void freeLarge(std::span<std::byte> block);
std::size_t largeBlockCount();
void resetLargeBlocks();

}  // namespace saber::guards
