// A scenario is the body of a test: calls of a code base's public functions, and checks of what they did.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/program.h"

namespace saber::profiler {

// A way for a test to call a function.
struct Access {
  FunctionId function{};
  std::string base;           // for a virtual call, the class whose method it overrides; otherwise empty
  bool isDeprecated = false;  // so a test does not call it just to look at an object

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & function & base & isDeprecated;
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
  std::string through;                  // the function that it calls last, if it ends in a call
  bool takesLiberties = false;          // it does what the code need not accept, such as passing a null
  std::vector<std::string> statements;  // C++, with GoogleTest's macros
  std::vector<FunctionId> functions;    // that they call
  std::vector<std::string> names;       // of the Surface, that they use
  std::vector<std::uint32_t> branches;  // the target's own that the last call takes
  std::string fault;                    // of a finding: what the last call does

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & through & takesLiberties & statements & functions & names & branches & fault;
  }
};

// Calls that took a branch which no others had. Only a worker with the same Surface can read them.
struct Lead {
  std::string script;
  int energy = 0;
  std::optional<FunctionId> goal;  // that they get to

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & script & energy & goal;
  }
};

// What a survey has learned.
struct Lore {
  std::vector<Lead> leads;
  std::vector<std::string> recipes;  // for objects

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & leads & recipes;
  }
};

struct Scenarios {
  std::vector<Scenario> tests;
  std::vector<Scenario> findings;
  std::vector<std::string> whyNot;  // for each of the target's branches that no test takes
  std::string whyNone;              // if there is no test

  // Of a survey:
  Lore lore;
  bool isWorthGoingOn = false;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & tests & findings & whyNot & whyNone & lore & isWorthGoingOn;
  }
};

struct Goal {
  FunctionId function{};
  std::vector<Access> entries;        // that may lead to it, the nearest first
  std::vector<std::uint32_t> wanted;  // among its own branches; none if it has none
  bool anyWillDo = false;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & function & entries & wanted & anyWillDo;
  }
};

// Gives Scenarios: the lore of a survey for many goals, or the tests for one.
struct ScenarioJob {
  bool isSurvey = false;
  std::vector<Goal> goals;
  Surface surface;
  Lore lore;
  std::uint64_t seed = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & isSurvey & goals & surface & lore & seed;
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
