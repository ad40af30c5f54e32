// The recorder knows no values, so they are built here and sent as images.
#pragma once

#include <span>
#include <vector>

#include "profiler/recording/substitution.h"
#include "runtime/recorder/exchange.h"

namespace saber::recording {

// Throws Unsupported if an output cannot be built, or does not fit the memory that the call had.
std::vector<recorder::Patch> makePatches(const Program& program, FunctionId function,
                                         std::span<const Replacement> replacements);

}  // namespace saber::recording
