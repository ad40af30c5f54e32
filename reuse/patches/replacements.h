// Decides which of the clones that the refactor use case lists can really replace their subjects.
#pragma once

#include "reuse/patches/patch_check.h"
#include "reuse/patches/patch_writer.h"

namespace saber::reuse {

using Replacement = std::variant<Patch, PatchRejection>;

// One for each clone. Every patch among them has compiled, and has kept its subject's behaviour.
std::vector<Replacement> replacementsFor(Sources& sources, const similarity::TextOf& indexedText,
                                         std::span<const similarity::Clone> clones,
                                         const OptionsFor& optionsFor, unsigned jobs);

// The first patch of each subject, without those that would close a cycle of calls together with earlier
// ones.
std::vector<Patch> bestPatches(const Program& program, std::span<const Replacement> replacements);

}  // namespace saber::reuse
