// Finds donors for a function: other functions that behave like it and already have tests, which could be
// reused for it. Candidates are run on the same inputs as the function and ranked by how well they agree.
// `saber recommend` and `saber transplant` both use this.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "driver/driver.h"
#include "reuse/source/known_tests.h"
#include "similarity/verdict.h"

namespace saber::reuse {

struct Donor {
  FunctionId function{};
  double likeness = 0;
  std::string why;                  // for example, "behaves the same"
  evidence::Comparison comparison;  // the function that was asked about is the first side
};

// The figures of a comparison that say how well two functions agree.
struct Agreement {
  // From an evidence::Comparison, or from the copy of one in a saved result.
  Agreement(similarity::Verdict judged, const auto& comparison)
      : verdict(judged),
        hasWholeMapping(comparison.whole()),
        share(comparison.isWitnessAssumed ? comparison.beyondChance.kappa : comparison.agreement),
        distinctOutputs(comparison.distinctOutputs),
        fewestAnswers(comparison.fewestAnswers),
        sampleCount(comparison.samples.size()) {}

  similarity::Verdict verdict;
  bool hasWholeMapping;
  double share;
  std::uint32_t distinctOutputs;
  std::uint32_t fewestAnswers;
  std::size_t sampleCount;
};

// Returns a score above 1 if the functions agree on all inputs tried, below 1 if they agree on most, and
// nothing otherwise. Functions that almost agree count, because the tests of one are likely to expose a bug
// in one of the two.
std::optional<double> likenessOf(const Agreement& pair);
std::string describeLikeness(double likeness);

// Returns the donors of each of `functions`, the best first.
std::vector<std::vector<Donor>> findDonors(const Program& program, driver::Driver& driver,
                                           const KnownTests& tests, std::span<const FunctionId> functions);

}  // namespace saber::reuse
