// Simulates the system calls that sandboxed user code makes from inline assembly, as a C library does. None
// reaches the kernel: each is logged as an output of the function, and gets a prepared result. The public
// part is `answerSystemCalls` and `kernelUse` in guards.h.
#pragma once

#include <cstdint>
#include <string_view>

namespace saber::guards {

// Clears the log, and forbids system calls again until `answerSystemCalls` is called.
void resetKernel();

// Returns an empty string if no system call has that number.
std::string_view systemCallName(std::int64_t number);

}  // namespace saber::guards
