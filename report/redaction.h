#pragma once

#include "similarity/result.h"
#include "store/format_one.h"

namespace saber::report {

// For a result that was made from recordings with secrets. Gives the tests their new names, and hides the
// inputs and outputs of every function that handled a secret, since those may be derived from it.
void redact(similarity::Result& result, const store::RedactedRecordings& recordings);

}  // namespace saber::report
