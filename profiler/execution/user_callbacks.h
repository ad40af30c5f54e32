// Chooses the user's functions that a callback parameter gets besides the stand-ins. It tries each candidate
// of core/callbacks.h on a few arguments, and drops those under which two clones could seem to differ.
#pragma once

#include <vector>

#include "profiler/execution/context.h"
#include "runtime/abi.h"

namespace saber::profiler::execution {

struct UserCallback {
  FunctionId function{};
  const abi::FunctionEntry* code = nullptr;
};

// Loads and runs code, which ends the call in progress.
std::vector<UserCallback> userCallbacks(Context& context, TypeRef signature);

}  // namespace saber::profiler::execution
