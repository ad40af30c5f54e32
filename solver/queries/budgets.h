// How much work a question gets. Steps are those of Solver; on one slow core, a million take roughly half a
// second.
#pragma once

#include <array>
#include <cstdint>

#include "solver/protocol.h"

namespace saber::solver {

// The numbers of iterations that are unrolled, one after the other. Most differences show within the first.
inline constexpr std::array<unsigned, 3> kBounds{2, 8, 32};

struct Budget {
  std::uint64_t unrolling;
  std::uint64_t induction;
  std::uint64_t oneBranch;
  std::uint64_t allBranches;
};

constexpr Budget budgetFor(Effort effort) {
  if (effort == Effort::Quick) return {400'000, 200'000, 100'000, 200'000};
  return {3'000'000, 1'500'000, 1'000'000, 4'000'000};
}

}  // namespace saber::solver
