// The hidden state of the C library functions that the sandbox replaces by models (see models.h): the
// position of strtok, the clock, the random seeds and the threads. It is reset before each call of a user
// function.
#pragma once

#include <cstddef>
#include <cstdint>

namespace saber::guards {

struct Thread;

struct LibraryState {
  char* nextToken = nullptr;
  char** optionArguments = nullptr;  // the arguments that getopt is scanning
  Thread* currentThread = nullptr;
  Thread* newestThread = nullptr;
  std::size_t jumpTargets = 0;  // the calls of setjmp that longjmp may return to

  // The last exception that came from a throw expression outside the library.
  const void* thrownByUser = nullptr;
  std::size_t exceptionSize = 0;  // of the last one that was allocated
  std::size_t thrownSize = 0;     // of `thrownByUser`
  std::uint32_t variablesAskedFor = 0;
  const void* printingInto = nullptr;  // the buffer that sprintf is filling
  std::uint32_t allocationsUntilFailure = 0;
  bool hasAllocationFailed = false;
  std::int64_t nanosecondsSlept = 0;
  std::uint32_t temporaryNames = 0;
  std::uint32_t clockReadings = 0;
  std::uint32_t entropyDraws = 0;
  bool isRandSeeded = false;
  bool isRand48Seeded = false;
};
inline constinit LibraryState libraryState;

// Counts one allocation by user code. Returns true, and sets errno, if it is the one that must fail.
bool allocationFails();

}  // namespace saber::guards
