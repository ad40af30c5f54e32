#pragma once

#include <cstdint>

namespace saber::guards {

// What the stand-ins remember during one call.
struct LibraryState {
  char* nextToken = nullptr;
  std::uint32_t clockReadings = 0;
  std::uint32_t entropyDraws = 0;
  bool isRandSeeded = false;
  bool isRand48Seeded = false;
};
inline constinit LibraryState libraryState;

}  // namespace saber::guards
