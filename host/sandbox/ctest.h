#pragma once

#include "host/sandbox/request.h"

namespace saber::sandbox {

// CTest runs no test unless it can write its log into the test directory. If the command is `ctest`, this
// gives it a test directory in the scratch folder, which includes the real one. The tests keep their own
// working directories.
void moveCTestLogsToScratch(Request& request);

}  // namespace saber::sandbox
