// How much work a question gets. Steps are those of Solver; on one slow core, a million take roughly half a
// second.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "solver/protocol.h"

namespace saber::solver {

// The numbers of iterations that are unrolled, one after the other. Most differences show within the first.
inline constexpr std::array<unsigned, 3> kBounds{2, 8, 32};

struct Budget {
  std::span<const unsigned> bounds;
  std::size_t terms;  // for one encoding of one function
  // In steps:
  std::uint64_t unrolling;
  std::uint64_t induction;
  std::uint64_t oneBranch;
  std::uint64_t allBranches;
};

constexpr Budget budgetFor(Effort effort) {
  if (effort == Effort::Full) return {kBounds, 400'000, 3'000'000, 1'500'000, 2'000'000, 6'000'000};
  if (effort == Effort::Usual) return {kBounds, 60'000, 1'500'000, 300'000, 400'000, 800'000};
  return {std::span(kBounds).first(2), 20'000, 200'000, 100'000, 100'000, 150'000};
}

}  // namespace saber::solver
