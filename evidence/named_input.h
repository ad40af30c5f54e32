// The input of a recorded call, as a value that a job can carry. A witness is stored as an input of only one
// of its two functions, and this is how the other function gets the same input again.
#pragma once

#include "evidence/example.h"

namespace saber::evidence {

// Returns a List of the call's input values, each with the name of its port. An ordinary input is a Record.
Value namedInputOf(const CallRecord& call);

// Returns null if the named input has no value for this port.
const Value* valueIn(const Value& namedInput, const AccessPath& port);

}  // namespace saber::evidence
