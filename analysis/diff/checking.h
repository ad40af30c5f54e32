// Runs the comparisons that decide the status of each edit. It starts with the edited function, and goes on
// to assumed memory, callers and public methods only for the edits that need them.
#pragma once

#include <span>
#include <vector>

#include "analysis/diff/callers.h"
#include "analysis/diff/changed_lines.h"
#include "driver/driver.h"

namespace saber::diff {

// Returns a Change for each edit. A caller that differs gets one too, if no difference was found in any of
// the edits that it reaches.
std::vector<Change> checkEdits(driver::Driver& driver, const Pairing& pairing, const Callers& callers,
                               std::span<const Edit> edits, const LineTableOf& lineTableOf);

}  // namespace saber::diff
