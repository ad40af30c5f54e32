// The user's options for a run of `saber detect`: which question to answer (the use case), which functions to
// ask about (the subjects), and how to score and limit the clones.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/serialize.h"
#include "similarity/clone.h"
#include "similarity/source_texts.h"

namespace saber::analysis {

// The numbers are stored: add at the end.
enum class UseCase : std::uint8_t { Baseline, Refactor, Feature, Debug };

// Why a function is kept out of the results. The numbers are stored: add at the end.
enum class Exclusion : std::uint8_t { None, Test, Generated, Vendored, Glob, Silenced, Repeated };

// An option that is not set takes the use case's default.
struct Settings {
  UseCase useCase = UseCase::Baseline;
  std::vector<std::string> subjects;  // globs or names of functions or classes; none means all
  std::optional<similarity::Weights> weights;
  std::optional<double> threshold;
  std::optional<double> relevanceRatio;
  std::uint32_t top = 5;                 // clones per subject; 0 for all
  bool exhaustive = false;               // compare every pair, to measure what the indexes lose
  bool showAll = false;                  // refactor: also the replacements that are no simpler
  std::vector<std::string> faultyTests;  // debug: names or globs of tests that pass but are wrong
  std::vector<Exclusion> exclusions;     // for each of the program's functions, or empty to take all
  similarity::TextOf textOf;             // without it, no pasted code is found
};

// Throws InputError for a number out of range, so call it before any long work.
similarity::Scoring scoringOf(const Settings& settings);

}  // namespace saber::analysis
