// Converts the result of a run, which is typed data, into a Document: the form with display text that is
// saved in the workspace and that every output format renders.
#pragma once

#include "analysis/result.h"
#include "report/document.h"

namespace saber::report {

// The source lines and the marks from a baseline are added later.
Document makeDocument(const Program& program, const analysis::Result& result);

}  // namespace saber::report
