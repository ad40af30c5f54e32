// Recognises a pointer that was stored over cells of other types, so that its bytes are not taken for
// numbers.
#pragma once

#include "layout/type_layout.h"
#include "runtime/guards/assumed_memory.h"

namespace saber::profiler::assumed {

// Code that casts a struct to another type may store a pointer across several cells. Returns the aligned word
// around a byte if it holds a pointer, and otherwise null.
inline const std::byte* pointerAround(const std::byte* byte) {
  constexpr std::size_t kWord = sizeof(void*);
  const std::byte* word = byte - guards::addressOf(byte) % kWord;
  return guards::openBytes(word, kWord) == kWord &&
                 guards::kRegion.holds(guards::addressOf(layout::loadPointer(word)))
             ? word
             : nullptr;
}

}  // namespace saber::profiler::assumed
