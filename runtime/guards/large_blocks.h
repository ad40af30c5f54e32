// Allocates the very large heap blocks of sandboxed user code, such as compression windows, hash tables and
// pools. An ordinary block is filled with a pattern, and each of its bytes is marked as accessible. For a
// large block that would take most of a call's time. So large blocks are guarded by page protection, and each
// costs only the pages that are touched. They start as zeros.
#pragma once

#include <cstddef>
#include <span>

#include "runtime/guards/region.h"

namespace saber::guards {

inline constexpr std::size_t kSmallestLargeBlock = kMebibyte / 2;

// Returns a block that is aligned to a page, or null if there is no space.
std::byte* allocateLarge(std::size_t size);
// The live block that holds `address` or ends at it, or an empty span.
std::span<std::byte> largeBlockAround(Address address);
void freeLarge(std::span<std::byte> block);
std::size_t largeBlockCount();
// Frees every block, so that the next call starts with none.
void resetLargeBlocks();

}  // namespace saber::guards
