// The record of one call, or of one call of each of two functions, that a report can show as an example.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/reason.h"
#include "core/shaped_value.h"
#include "evidence/port.h"

namespace saber::evidence {

struct PortValue {
  AccessPath path;
  ShapedValue value;
  std::string pointsInto;  // if the value is a pointer into an input: that input's variable
  SABER_SERIALIZE(path, value, pointsInto)
};

// The inputs and outputs of one call, without those that make no difference.
struct CallRecord {
  std::vector<PortValue> inputs;
  std::vector<PortValue> outputs;
  Reason ending;  // set if the call did not return
  SABER_SERIALIZE(inputs, outputs, ending)
};

// The calls of two functions on the same input.
using Example = std::array<CallRecord, 2>;

// The hash is equal for two calls that ended in the same way with the same outputs.
Hash hashOfOutputs(const CallRecord& call);

}  // namespace saber::evidence
