// Writes the assertions for the test of a witness: it calls the function, and describes each of its outputs.
#pragma once

#include <string>
#include <vector>

#include "profiler/sequences/api_model.h"
#include "profiler/witnesses/call_writer.h"

namespace saber::profiler::witnesses {

// In an expectation, this stands for the name of the slot's variable, so that the expectations of two
// functions can be compared. No string literal holds it unescaped.
inline constexpr std::string_view kVariable = "\x01";

struct Expectations {
  std::vector<std::vector<std::string>> bySlot;
  std::vector<FunctionId> getters;  // those that they call
};

// Calls the function on the input. Leaves out what depends on addresses or uninitialised memory. Throws
// Unsupported if the call frees an argument that the test holds in a variable.
Expectations expectationsOf(execution::Harness& harness, const execution::Input& input,
                            std::span<const Variable> variables, sequences::ApiModel& api,
                            sequences::Literals& literals);

}  // namespace saber::profiler::witnesses
