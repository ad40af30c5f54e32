// What `diff` and `report` share to present the result of `saber diff`.
#pragma once

#include "cli/command.h"
#include "report/diff/document.h"

namespace saber::cli {

// Writes it in the format that was asked for.
void writeDiff(const report::DiffDocument& document, const Arguments& arguments);

}  // namespace saber::cli
