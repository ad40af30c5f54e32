// Lets `ctest` run inside the sandbox, where the build folder is read-only, by redirecting its log files.
#pragma once

#include "host/sandbox/request.h"

namespace saber::sandbox {

// CTest runs no test unless it can write its log into the test directory. If the command is `ctest`, this
// gives it a test directory in the scratch folder, whose CTestTestfile.cmake includes the real one. The tests
// keep their own working directories.
void moveCTestLogsToScratch(Request& request);

}  // namespace saber::sandbox
