// Decides whether one function can call another without a change to the project's build.
#pragma once

#include <optional>

#include "reuse/patches/patch.h"

namespace saber::reuse {

// Nothing if the candidate is linked wherever the subject is, and the call makes no cycle between their
// files.
std::optional<PatchRejection::Cause> whyNotLinkable(const Program& program, FunctionId subject,
                                                    FunctionId candidate);

}  // namespace saber::reuse
