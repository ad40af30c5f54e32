// Overwrites the outputs of a function call inside a running test with outputs that saber supplies (a Patch).
// saber uses this to find out whether a failing test would pass if the function behaved like one of its
// clones.
#pragma once

#include <span>

#include "core/function_ref.h"
#include "runtime/recorder/exchange.h"

namespace saber::recorder {

// Returns null if no patch matches this call.
const Patch* findPatch(std::span<const Patch> patches, Hash test, std::uint64_t ordinal, const Image& before);

// The objects that the outputs replace are leaked, since their destructors cannot be called.
void applyPatch(const Patch& patch, std::span<void* const> arguments, void* result,
                FunctionRef<void*(const Symbol&)> findGlobal);

}  // namespace saber::recorder
