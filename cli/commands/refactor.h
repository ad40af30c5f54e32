// The part of `saber detect` that is particular to the refactor use case.
#pragma once

#include "cli/commands/analysis.h"
#include "driver/driver.h"

namespace saber::cli {

// Finds the replacements, checks each as a patch, and writes the file of `--patch`.
report::Document findReplacements(driver::Driver& driver, store::Workspace& workspace,
                                  analysis::Settings settings, const Arguments& arguments);

}  // namespace saber::cli
