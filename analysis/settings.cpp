#include "analysis/settings.h"

#include <fmt/core.h>

#include <cmath>
#include <string_view>

#include "core/error.h"

namespace saber::analysis {
namespace {

// This is above the score of 99% of unrelated pairs. docs/figures.md has the figures.
constexpr double kThreshold = 0.6;
// The score of a clone that agrees on every valid input and gets 0 in the other dimensions.
constexpr double kDebugThreshold = 0.8;
// A subject's own tests count twice as much as the candidate's.
constexpr double kRelevanceRatio = 0.5;

similarity::Scoring defaultsOf(UseCase useCase) {
  if (useCase == UseCase::Refactor) return {{1, 0, 0}, 1, kRelevanceRatio};
  if (useCase == UseCase::Debug) return {{8, 1, 1}, kDebugThreshold, 1};
  return {{1, 1, 1}, kThreshold, kRelevanceRatio};
}

double share(double value, std::string_view option) {
  if (value >= 0 && value <= 1) return value;
  throw InputError(fmt::format("{} is {}; give a number from 0 to 1", option, value));
}

similarity::Weights normalised(similarity::Weights weights) {
  const auto [io, trace, metamorphic] = weights;
  const double sum = io + trace + metamorphic;
  if (io < 0 || trace < 0 || metamorphic < 0 || sum == 0 || !std::isfinite(sum)) {
    throw InputError(fmt::format(
        "--weights is {},{},{}; give three finite numbers, none negative and not all zero, such as 2,1,1", io,
        trace, metamorphic));
  }
  return {io / sum, trace / sum, metamorphic / sum};
}

}  // namespace

similarity::Scoring scoringOf(const Settings& settings) {
  const similarity::Scoring defaults = defaultsOf(settings.useCase);
  return {normalised(settings.weights.value_or(defaults.weights)),
          share(settings.threshold.value_or(defaults.threshold), "--threshold"),
          share(settings.relevanceRatio.value_or(defaults.relevanceRatio), "--relevance-ratio")};
}

}  // namespace saber::analysis
