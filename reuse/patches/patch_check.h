// Compiles patched files, and compares each patched function with its old self as `saber diff` does. The
// user's files are not touched: clang is told to read the patched text in their place.
#pragma once

#include <functional>
#include <optional>

#include "driver/driver.h"
#include "reuse/patches/patch.h"
#include "reuse/source/sources.h"

namespace saber::reuse {

// The options of a driver that compares the two revisions in this program.
using OptionsFor = std::function<driver::Options(const Program& revisions)>;

// For each patch, nothing if it passes.
std::vector<std::optional<PatchRejection>> checkPatches(Sources& sources, std::span<const Patch> patches,
                                                        const OptionsFor& optionsFor, unsigned jobs);

}  // namespace saber::reuse
