// Turns a Reason (an enumerated cause with its details, such as why a function cannot be run) into the
// English sentence that users read.
#pragma once

#include <string>

#include "core/reason.h"

namespace saber::report {

// "reads out of bounds", "cannot make `p`: Node has virtual functions". Empty for an empty Reason.
std::string describe(const Reason& reason);

}  // namespace saber::report
