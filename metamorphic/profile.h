// Finds a function's metamorphic properties by running it on transformed tests.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/function_ref.h"
#include "core/shape.h"
#include "core/value.h"
#include "metamorphic/property.h"

namespace saber::metamorphic {

// One value for each input, or for each output.
using Values = std::vector<Value>;

// Calls the function, and sets one value for each output. False if the inputs do not fit their slots or the
// call did not complete. It may normalise the inputs, say by setting a length to that of its buffer.
using Run = FunctionRef<bool(Values& inputs, Values& outputs)>;

struct Profile {
  std::vector<Property> properties;
  std::string whyNone;        // set when there are no properties
  std::vector<Values> tests;  // the few transformed tests that show the most properties, best first
};

// `inputs` are the arguments and the state. The output that is the returned value is named "result", "return"
// or nothing. Makes a few thousand calls at most.
Profile profile(std::span<const Member> inputs, std::span<const Member> outputs,
                std::span<const Values> tests, std::uint64_t seed, Run run);

}  // namespace saber::metamorphic
