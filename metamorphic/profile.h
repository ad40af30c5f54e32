// Finds the metamorphic properties of one function, such as "shuffling the input leaves the result
// unchanged". It calls the function on test inputs and on transformed copies of them, and keeps each relation
// between the outputs that neither a test nor a search for a counterexample refutes. Shared properties are
// one sign that two functions behave alike.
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

// Calls the function, and sets one value for each output. Returns false if the inputs cannot be passed to the
// function or the call did not complete. It may normalise the inputs, for example by setting a length to that
// of its buffer.
using Run = FunctionRef<bool(Values& inputs, Values& outputs)>;

struct Profile {
  std::vector<Property> properties;
  std::string whyNone;        // set when there are no properties
  std::vector<Values> tests;  // the few transformed tests that show the most properties, best first
};

// What the search for a counterexample draws on, besides the tests.
struct Challenges {
  std::vector<Values> inputs;  // more varied than the tests, and made from the function's constants
  std::string characters;      // those that the function's code mentions
};

// `inputs` describe the function's arguments and the state that it reads. The output that is the returned
// value is named "result" or "return", or has no name. Makes a few thousand calls at most.
Profile profile(std::span<const Member> inputs, std::span<const Member> outputs,
                std::span<const Values> tests, std::uint64_t seed, Run run,
                const Challenges& challenges = {});

}  // namespace saber::metamorphic
