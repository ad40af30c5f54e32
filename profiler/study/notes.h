// What a study leaves for the comparisons that follow it. A Study carries it encoded.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "profiler/evidence/testimony.h"
#include "profiler/execution/plan.h"
#include "profiler/execution/slot.h"

namespace saber::profiler {

enum class Influence : std::uint8_t { None, Rare, Usual };

struct InputNote {
  Influence influence = Influence::None;
  Hash signature =
      0;  // how the outputs respond to it, for a function with too many inputs to try every order

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & influence & signature;
  }
};

enum class OutputRole : std::uint8_t {
  Unusable,   // a view that does not always make sense
  Untouched,  // it stays as it was given
  Constant,
  Echo,  // of another input
  Informative,
};

struct OutputNote {
  OutputRole role = OutputRole::Unusable;
  std::uint32_t echoOf = 0;  // an input port
  Value constant;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & role & echoOf & constant;
  }
};

struct Notes {
  Plan plan;
  std::vector<Input> tests;  // the plain ones first
  std::uint32_t plainTests = 0;
  std::vector<std::uint32_t> lessRelevantTests;  // among `tests`
  std::vector<RecordedObject> objects;           // that Snapshots in `tests` name
  std::vector<InputNote> inputs;                 // by port
  std::vector<OutputNote> outputs;               // by port
  std::string unseenOutput;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & plan & tests & plainTests & lessRelevantTests & objects & inputs & outputs & unseenOutput;
  }
};

}  // namespace saber::profiler
