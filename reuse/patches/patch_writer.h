// Writes the patch for one replacement: the subject's new body, and the include or the declaration that it
// needs.
#pragma once

#include <variant>

#include "reuse/patches/patch.h"
#include "reuse/source/sources.h"
#include "similarity/clone.h"
#include "similarity/source_texts.h"

namespace saber::reuse {

// The patch has not been compiled yet.
std::variant<Patch, PatchRejection> writePatch(Sources& sources, const similarity::TextOf& indexedText,
                                               const similarity::Clone& clone);

}  // namespace saber::reuse
