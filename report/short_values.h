// Cuts long inputs and results down to what a reader needs.
#pragma once

#include "report/document.h"

namespace saber::report {

// A long input keeps its start and its end. A long result keeps the part around its first difference from the
// other result.
ShownCall shortened(ShownCall call);

}  // namespace saber::report
