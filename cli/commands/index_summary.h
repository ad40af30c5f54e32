#pragma once

#include "cli/command.h"
#include "instrument/index/index.h"

namespace saber::cli {

// Writes what `index` or `build` did, and gives the status that they end with.
ExitStatus summarise(const instrument::Indexed& indexed, const Arguments& arguments);

}  // namespace saber::cli
