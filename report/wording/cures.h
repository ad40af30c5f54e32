// Says what the user can do about a function that was skipped.
#pragma once

#include <string_view>

#include "core/reason.h"

namespace saber::report {

// "index the sources that define the symbol, in the same code base". Empty for a reason that never skips a
// function. A Function's `refusal` is passed as `message(refusal)`.
std::string_view cureFor(const Reason& reason);

}  // namespace saber::report
