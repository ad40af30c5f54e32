// Removes secrets, such as passwords in a test's environment or arguments, from a saved result. This is
// needed for workspaces of the old format, whose test recordings could hold secrets.
#pragma once

#include "report/document.h"
#include "store/format_one.h"

namespace saber::report {

// Gives the tests their redacted names, and hides the inputs and outputs of every function that handled a
// secret, since those may be derived from it.
void redact(Document& result, const store::RedactedRecordings& recordings);

}  // namespace saber::report
