// What a worker process has learned about one function by running it on its own (a study): how to call it,
// its generated tests, which inputs matter and which outputs carry information. Later jobs that compare the
// function with others start from this. It is stored, encoded, in evidence::Study::model.
#pragma once

#include <cstdint>
#include <vector>

#include "core/reason.h"
#include "evidence/recording_source.h"
#include "evidence/study.h"
#include "profiler/execution/call_plan.h"
#include "profiler/execution/slot.h"

namespace saber::profiler::study {

// Whether changing an input changes an output: never, only in unusual tests, or in ordinary ones.
enum class Influence : std::uint8_t { None, Rare, Usual };

struct InputModel {
  Influence influence = Influence::None;
  // A hash of how the outputs respond to this input. It is used to pair inputs when there are too many to try
  // every order.
  Hash signature = 0;
  SABER_SERIALIZE(influence, signature)
};

enum class OutputRole : std::uint8_t {
  Unusable,   // a view that does not always make sense
  Untouched,  // it keeps the value that it had before the call
  Constant,
  Echo,  // it always equals another input
  Informative,
};

struct OutputModel {
  OutputRole role = OutputRole::Unusable;
  std::uint32_t echoOf = 0;  // an input port
  Value constant;
  SABER_SERIALIZE(role, echoOf, constant)
};

struct CallModel {
  execution::CallPlan plan;
  std::vector<execution::Input> testInputs;  // the plain ones (small and ordinary) come first
  std::uint32_t plainTestInputs = 0;
  std::vector<std::uint32_t> lessRelevantTestInputs;  // indexes into `testInputs`
  // The recorded objects that Snapshot values in `testInputs` refer to.
  std::vector<evidence::RecordedObject> objects;
  // The hashes of the inputs whose assumed memory is a copy of real memory, and where that came from.
  std::vector<std::pair<Hash, evidence::InputOrigin>> realInputs;
  std::vector<InputModel> inputs;    // for each input port
  std::vector<OutputModel> outputs;  // for each output port
  Reason unreadableOutput;           // set if it writes something that cannot be read
  SABER_SERIALIZE(plan, testInputs, plainTestInputs, lessRelevantTestInputs, objects, realInputs, inputs,
                  outputs, unreadableOutput)
};

}  // namespace saber::profiler::study
