// The hidden state of the C library functions that the sandbox replaces by models (see models.h): the
// position of strtok, the clock and the random seeds. It is reset before each call of a user function.
#pragma once

#include <cstdint>

namespace saber::guards {

struct LibraryState {
  char* nextToken = nullptr;
  std::uint32_t clockReadings = 0;
  std::uint32_t entropyDraws = 0;
  bool isRandSeeded = false;
  bool isRand48Seeded = false;
};
inline constinit LibraryState libraryState;

}  // namespace saber::guards
