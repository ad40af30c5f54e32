// Prints the summary at the end of `saber index` and `saber build`: how many functions and files were
// indexed, and which files failed.
#pragma once

#include "cli/command.h"
#include "instrument/index/index.h"

namespace saber::cli {

// Returns the command's exit status.
ExitStatus summarise(const instrument::Indexed& indexed, const Arguments& arguments);

}  // namespace saber::cli
