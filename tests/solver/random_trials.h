// Checks the solver against natively compiled code, on random functions. The native build finds failures with
// clang's sanitizer, so it shares no code with the solver.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace saber::testing {

struct PairTally {
  std::size_t pairs = 0;
  std::size_t differing = 0;  // on some input of the native run
  std::size_t identical = 0;
  std::size_t solved = 0;
  std::size_t bounded = 0;
  std::size_t refuted = 0;  // the solver has a counterexample
};

struct PairTrials {
  PairTally rewritten;
  PairTally mutated;
  std::vector<std::string> wrongProofs;  // the source of each pair
};

// Adds `count` pairs. Each is a function and a rewritten copy, and every second copy is also mutated.
void tryRandomPairs(std::uint64_t seed, std::size_t count, PairTrials& trials);

struct CallTrials {
  std::size_t confirmed = 0;
  std::vector<std::string> contradicted;  // the source of each function, with its input
};

// Asks the solver whether each of `count` functions does on one input what the native build did.
CallTrials tryRandomCalls(std::uint64_t seed, std::size_t count);

}  // namespace saber::testing
