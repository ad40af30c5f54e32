// The part of `saber detect` that is particular to the refactor use case.
#pragma once

#include "analysis/result.h"
#include "cli/commands/analysis.h"
#include "driver/driver.h"

namespace saber::cli {

// The clones that `findReplacements` tries.
analysis::Result findCandidates(driver::Driver& driver, analysis::Settings settings);

// Finds the replacements, checks each as a patch, and writes the file of `--patch`.
report::Document findReplacements(driver::Driver& driver, store::Workspace& workspace,
                                  const analysis::Settings& settings, const Arguments& arguments);

}  // namespace saber::cli
