// Puts what the patches showed into the result of the refactor use case.
#pragma once

#include "report/document.h"
#include "reuse/patches/replacements.h"

namespace saber::report {

// Takes one replacement for each of the document's clones. Keeps the first `top` clones of each subject that
// have a patch, or all for 0, and lists those without one as rejected.
void keepReplacements(Document& document, std::span<const reuse::Replacement> replacements, std::size_t top);

}  // namespace saber::report
