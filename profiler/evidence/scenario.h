// A scenario is the body of a test: calls of a code base's public functions, and checks of what they did.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "core/program.h"

namespace saber::profiler {

// A way for a test to call a function.
struct Access {
  FunctionId function{};
  std::string base;  // for a virtual call, the class whose method it overrides; otherwise empty

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & function & base;
  }
};

// What a test of one code base can name.
struct Surface {
  std::vector<Access> functions;
  std::vector<std::string> names;   // of types and globals; sorted
  std::vector<std::string> opaque;  // the types among them whose fields no header shows; sorted

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & functions & names & opaque;
  }
};

struct Scenario {
  FunctionId entry{};                   // the function that it calls last
  std::vector<std::string> statements;  // C++, with GoogleTest's macros
  std::vector<FunctionId> functions;    // that they call
  std::vector<std::string> names;       // of the Surface, that they use
  std::vector<std::uint32_t> branches;  // the target's own that the last call takes
  std::string fault;                    // of a finding: what the last call does

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & entry & statements & functions & names & branches & fault;
  }
};

struct Scenarios {
  std::vector<Scenario> tests;
  std::vector<Scenario> findings;
  std::vector<std::string> whyNot;  // for each of the target's branches that no test takes
  std::string whyNone;              // if there is no test

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & tests & findings & whyNot & whyNone;
  }
};

// Gives Scenarios.
struct ScenarioJob {
  FunctionId target{};
  std::vector<Access> entries;        // that may lead to it, the nearest first
  std::vector<std::uint32_t> wanted;  // among its own branches; none if it has none
  bool anyWillDo = false;
  Surface surface;
  std::uint64_t seed = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & target & entries & wanted & anyWillDo & surface & seed;
  }
};

// Gives the branches, as the Program numbers them, that a function's recorded calls take.
struct RecordedBranchesJob {
  FunctionId function{};

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & function;
  }
};

// What a function without parameters did.
struct Playback {
  std::string ending;  // empty if it returned
  bool faulted = false;
  std::string printed;
  std::string printedAgain;  // with other addresses, times and uninitialised memory
  std::vector<std::uint32_t> branches;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & ending & faulted & printed & printedAgain & branches;
  }
};

// Gives a Playback.
struct PlaybackJob {
  FunctionId function{};

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & function;
  }
};

}  // namespace saber::profiler
