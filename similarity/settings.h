#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace saber::similarity {

// The numbers are stored: add at the end.
enum class UseCase : std::uint8_t { Baseline, Refactor, Feature, Debug };

// Why a function is kept out of the results. The numbers are stored: add at the end.
enum class Exclusion : std::uint8_t { None, Test, Generated, Vendored, Glob, Silenced, Repeated };

// Only their proportions matter.
struct Weights {
  double io = 1;
  double trace = 1;
  double metamorphic = 1;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & io & trace & metamorphic;
  }
};

// What is not set takes the use case's own value.
struct Settings {
  UseCase useCase = UseCase::Baseline;
  std::vector<std::string> subjects;  // globs or names of functions or classes; none means all
  std::optional<Weights> weights;
  std::optional<double> threshold;
  std::optional<double> relevanceRatio;
  std::uint32_t top = 5;                 // clones per subject; 0 for all
  bool exhaustive = false;               // compare every pair, to measure what the indexes lose
  bool showAll = false;                  // refactor: also the replacements that are no simpler
  std::vector<std::string> faultyTests;  // debug: names or globs of tests that pass but are wrong
  std::vector<Exclusion> exclusions;     // for each of the program's functions, or empty to take all
};

// The numbers that scores are made with.
struct Scoring {
  Weights weights;  // summing to 1
  double threshold = 0;
  double relevanceRatio = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & weights & threshold & relevanceRatio;
  }
};

// Throws InputError for a number out of range, so call it before any long work.
Scoring scoringOf(const Settings& settings);

}  // namespace saber::similarity
