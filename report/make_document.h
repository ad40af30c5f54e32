// Converts the result of a run, which is typed data, into a Document: the form with display text that is
// saved in the workspace and that every output format renders.
#pragma once

#include "analysis/library/matching.h"
#include "analysis/result.h"
#include "report/document.h"

namespace saber::report {

// The source lines and the marks from a baseline are added later.
Document makeDocument(const Program& program, const analysis::Result& result);

// Puts each match in its place among the ranked findings. `document` must have been made from `result`.
void addLibraryFindings(Document& document, const analysis::Result& result, const library::Matches& matches);

}  // namespace saber::report
