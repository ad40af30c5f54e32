// Builds patches, which tell the recorder to overwrite the outputs of certain calls while a test runs again.
// The recorder runs inside the test program and handles only raw memory, so the new output values are
// converted to memory images here.
#pragma once

#include <span>
#include <vector>

#include "driver/recording/substitution.h"
#include "runtime/recorder/exchange.h"

namespace saber::recording {

// Throws Unsupported if an output cannot be built, or does not fit the memory that the call had.
std::vector<recorder::Patch> makePatches(const Program& program, FunctionId function,
                                         std::span<const Replacement> replacements);

}  // namespace saber::recording
