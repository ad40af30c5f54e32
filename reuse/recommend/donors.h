// Finds tested functions that behave like a given one.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "profiler/driver/profiler.h"
#include "reuse/recommend/known_tests.h"
#include "similarity/verdict.h"

namespace saber::reuse {

struct Donor {
  FunctionId function{};
  double likeness = 0;
  std::string why;                  // "behaves the same"
  profiler::Comparison comparison;  // the function that was asked about is the first side
};

// Above 1 for a clone, below it for a function that agrees on most inputs, and nothing for any other. A near
// twin counts, since its tests are the likeliest to show a bug in one of the two.
std::optional<double> likenessOf(const profiler::Comparison& comparison,
                                 const similarity::Judgement& judgement);
std::string describeLikeness(double likeness);

// For each of `functions`, best first.
std::vector<std::vector<Donor>> findDonors(const Program& program, profiler::Profiler& profiler,
                                           const KnownTests& tests, std::span<const FunctionId> functions);

}  // namespace saber::reuse
