// Variations of a test's body, and how each is written to be played and to be kept.
#pragma once

#include <map>

#include "reuse/amplify/steps.h"

namespace saber::reuse {

struct Mutant {
  std::vector<Step> steps;
  std::vector<std::string> changes;  // "3 became -3"
  std::vector<FunctionId> added;     // the methods that it calls and the original does not

  // With each assertion replaced by a look at its value.
  std::string bodyToPlay() const;
  // With the assertions that playing it gave, by step. A step without one keeps its own.
  std::string bodyToKeep(const std::map<std::size_t, std::string>& assertions) const;
};

// The test unchanged, then those with one change, then some with two.
std::vector<Mutant> mutantsOf(const Program& program, const Original& original, const Declaration& test,
                              const Constants& constants, std::uint64_t seed);

}  // namespace saber::reuse
