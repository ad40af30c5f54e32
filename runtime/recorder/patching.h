// Puts other outputs in the place of a call's own.
#pragma once

#include <cstddef>
#include <span>

#include "core/function_ref.h"
#include "runtime/recorder/exchange.h"

namespace saber::recorder {

// Null if none is for this call.
const Patch* findPatch(std::span<const Patch> patches, Hash test, std::uint64_t ordinal, const Image& before);

// What the outputs replace is leaked, since no destructor can be called for it.
void applyPatch(const Patch& patch, std::span<void* const> arguments, void* result,
                FunctionRef<void*(const Symbol&)> findGlobal);

}  // namespace saber::recorder
