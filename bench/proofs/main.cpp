// Usage: build/bench-bin/saber-proofs [PAIRS [FIRST_SEED]]
// Gives the solver random pairs of functions, half of them mutated, and runs each pair natively too. It
// prints each pair that was proved although it differs, and then ends with status 1.
#include <fmt/core.h>

#include <cstdlib>

#include "tests/solver/random_trials.h"

namespace {

constexpr std::size_t kPairsPerSeed = 100;

void printRow(const char* name, const saber::testing::PairTally& tally) {
  fmt::print("| {} | {} | {} | {} | {} | {} | {} |\n", name, tally.pairs, tally.differing, tally.identical,
             tally.solved, tally.bounded, tally.refuted);
}

}  // namespace

int main(int count, char** words) {
  const std::size_t pairs = count > 1 ? std::strtoull(words[1], nullptr, 10) : 10'000;
  std::uint64_t seed = count > 2 ? std::strtoull(words[2], nullptr, 10) : 1000;
  saber::testing::PairTrials trials;
  for (std::size_t done = 0; done < pairs; done += kPairsPerSeed)
    saber::testing::tryRandomPairs(seed++, std::min(kPairsPerSeed, pairs - done), trials);
  for (const std::string& source : trials.wrongProofs) fmt::print("{}\n", source);
  fmt::print("| copy | pairs | differ natively | identical | solved | bounded | counterexample |\n");
  printRow("rewritten", trials.rewritten);
  printRow("mutated", trials.mutated);
  fmt::print("wrong proofs: {}\n", trials.wrongProofs.size());
  return trials.wrongProofs.empty() ? 0 : 1;
}
