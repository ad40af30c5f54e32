// Saves the last result of `saber detect` in the workspace and loads it, so that `saber report` can render it
// again without running anything.
#pragma once

#include "report/document.h"
#include "store/workspace.h"

namespace saber::report {

// Returns a digest of what it saved.
Hash saveResult(store::Workspace& workspace, const Document& result);

// Throws InputError if there is no result, or none that this version can read. Secrets are removed from the
// result of a workspace of format 1.
Document savedResult(const store::Workspace& workspace);

// Returns nothing unless the saved result is whole, and is the one with this digest.
std::optional<Document> savedResultWith(const store::Workspace& workspace, Hash digest);

}  // namespace saber::report
