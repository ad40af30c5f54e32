// How two functions were proved to behave the same.
#pragma once

#include <cstdint>

#include "core/serialize.h"

namespace saber::evidence {

struct Proof {
  // The numbers are stored in workspaces, so add at the end.
  enum class Kind : std::uint8_t {
    Identical,   // the same code, once it is normalised
    Exhaustive,  // every input was tried
    Solver,
  };
  Kind kind{};
  // If it is not 0, the proof covers only the calls in which no loop runs more often than this.
  std::uint32_t iterations = 0;

  bool isComplete() const { return iterations == 0; }
  SABER_SERIALIZE(kind, iterations)
};

}  // namespace saber::evidence
