// Keeps the result of `saber diff` as the workspace's last result, so that `saber report` can render it
// again.
#pragma once

#include <optional>

#include "report/diff/document.h"
#include "store/workspace.h"

namespace saber::report {

void saveDiff(store::Workspace& workspace, const DiffDocument& document);

// Nothing if the last result is not that of `diff`. Throws InputError if it cannot be read.
std::optional<DiffDocument> savedDiff(const store::Workspace& workspace);

}  // namespace saber::report
