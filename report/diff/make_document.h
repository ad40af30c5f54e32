// Puts the result of `saber diff` into words.
#pragma once

#include "analysis/diff/diff.h"
#include "report/diff/document.h"

namespace saber::report {

// Both add to a document whose `project` is set, and keep its changes in order of status.
void addChanges(DiffDocument& document, const Program& program, const diff::Result& result,
                const diff::TextOfRevision& textOf);
void addFailedFile(DiffDocument& document, evidence::SideIndex side, const FailedFile& failure);

}  // namespace saber::report
