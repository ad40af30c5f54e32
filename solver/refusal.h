// The exception that abandons an attempt at a proof. Whatever the solver does not know, it refuses.
#pragma once

#include "solver/protocol.h"

namespace saber::solver {

struct Refusal {
  Obstacle obstacle;
};

inline void require(bool condition, Obstacle otherwise = Obstacle::Unsupported) {
  if (!condition) throw Refusal{otherwise};
}

}  // namespace saber::solver
