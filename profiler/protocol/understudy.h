// An understudy is a function that does what a subject did in its valid tests, and so might take its place in
// the faulty ones.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "profiler/evidence/comparison.h"
#include "profiler/recording/output.h"

namespace saber::profiler {

// A few tests may leave several mappings open, so one function can be several understudies.
struct Understudy {
  FunctionId function{};
  Comparison comparison;  // on the valid inputs, the subject first
  std::string mapping;    // only a worker can read this

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & function & comparison & mapping;
  }
};

struct Audition {
  std::uint32_t validInputs = 0;  // distinct ones, on which the subject did as it had in its tests
  std::vector<Understudy> understudies;
  std::uint64_t calls = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & validInputs & understudies & calls;
  }
};

// How an understudy did on the input of one recorded call.
struct Turn {
  enum class Showing : std::uint8_t {
    Unknown,  // the subject's own call cannot be made again
    Same,
    Differs,   // it completes, and not as the subject does
    Fails,     // it faults or rejects the input, and the subject does otherwise
    Declines,  // the input does not convert, or gives no evidence
  };

  Showing showing = Showing::Unknown;
  ShownCall shown;
  // If it differs: its outputs as the subject's, or why they cannot be that.
  std::vector<recording::Output> outputs;
  std::string whyNoOutputs;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & showing & shown & outputs & whyNoOutputs;
  }
};

}  // namespace saber::profiler
