// Gathers the catalogues of library functions that a run of `detect` uses.
#pragma once

#include <vector>

#include "catalogue/catalogue.h"
#include "cli/arguments.h"

namespace saber::cli {

// The user's libraries, and then saber's own catalogue. Only the baseline use case has any. Throws InputError
// for a library that is missing or has no function to compare with.
std::vector<catalogue::Catalogue> cataloguesFor(const Arguments& arguments);

}  // namespace saber::cli
