// What running two functions on each other's inputs showed. Arrays of two are indexed by side: the first
// function of the pair, then the second. Values are printed as source.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "profiler/evidence/study.h"

namespace saber::profiler {

// Two inputs, or two outputs, that stand for each other: {"p.name", "in"}.
using Link = std::array<std::string, 2>;

struct ShownCall {
  std::array<std::string, 2> inputs;  // `text = "a", n = 2`
  std::array<std::string, 2>
      outputs;  // `3`, `values = {1, 2}`, `throws std::range_error`, `reads out of bounds`

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & inputs & outputs;
  }
};

// How long two functions are searched for a difference.
enum class Effort : std::uint8_t {
  Tests,     // only their tests are run
  Glance,    // for a pair that cannot be called the same, whatever is found
  Usual,     // a glance, and more if they might be called the same
  Thorough,  // for one pair that the user asked about
};

// How far results that differ still agree.
enum class Likeness : std::uint8_t { None, Truth, Sign };

struct Side {
  // The sum of Φ over this function's own tests, run on both, and how many there were.
  double similaritySum = 0;
  std::uint32_t profiles = 0;
  // The same over its tests that the user marked as less relevant, which those leave out.
  double lessRelevantSum = 0;
  std::uint32_t lessRelevantProfiles = 0;

  // Branches through callees: those taken in calls on which the two agreed, of those that its own tests take.
  Coverage shared;
  // Its own branches: those taken in calls on which the two agreed, of all.
  Coverage own;

  // It completed on an input that the other faults on, rejects by assertion, overflows on or cannot take.
  bool handlesMore = false;
  std::optional<ShownCall> fault;  // it faults where the other completes

  std::vector<std::string> unmatchedInputs;   // that affect an output
  std::vector<std::string> unmatchedOutputs;  // other than constants and echoes
  std::string callInPlaceOfOther;             // `clamp(low, high, raw)`, in the other's names

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & similaritySum & profiles & shared & own & handlesMore & fault & unmatchedInputs &
        unmatchedOutputs;
    archive & callInPlaceOfOther & lessRelevantSum & lessRelevantProfiles;
  }
};

struct Comparison {
  std::string whyNoMapping;  // empty if there is one; otherwise nothing below is set
  std::vector<Link> inputs;
  std::vector<Link> outputs;
  std::array<Side, 2> sides;

  std::uint64_t calls = 0;  // of either function
  std::uint64_t agreed = 0;
  std::uint32_t distinctInputs = 0;   // among the agreeing calls, counted up to a limit
  std::uint32_t distinctOutputs = 0;  // likewise
  double agreement = 0;     // the share of both functions' tests and of fresh inputs on which they agree
  bool searched = false;    // a directed search for a difference ran to its end
  bool onlyEchoed = false;  // wherever they agreed, they just handed back an input
  bool unstable = false;    // a difference was seen that did not repeat
  std::vector<ShownCall> samples;  // on which they agree

  std::optional<ShownCall> witness;
  Likeness likeness = Likeness::None;      // on nearly all inputs
  std::optional<ShownCall> deeperWitness;  // on which even that likeness fails

  std::optional<double> traceSimilarity;  // the mean over calls on the same input

  bool mapped() const { return whyNoMapping.empty(); }
  bool whole() const {
    const auto complete = [](const Side& side) {
      return side.unmatchedInputs.empty() && side.unmatchedOutputs.empty();
    };
    return mapped() && complete(sides[0]) && complete(sides[1]);
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & whyNoMapping & inputs & outputs & sides & calls & agreed & distinctInputs & distinctOutputs;
    archive & agreement & searched & onlyEchoed & unstable & samples & witness & likeness & deeperWitness &
        traceSimilarity;
  }
};

}  // namespace saber::profiler
