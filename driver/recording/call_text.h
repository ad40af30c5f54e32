// Prints the inputs and outputs of a stored call, with the names of its function's parameters. It runs no
// user code.
#pragma once

#include <string>

#include "core/program.h"
#include "core/recording.h"
#include "layout/layouts.h"

namespace saber::recording {

struct CallText {
  std::string inputs;   // `text = "a", n = 2`
  std::string outputs;  // `3`, `values = {1, 2}`, `does not return`: the result, and what changed
};

// A pointer to numbers is shown with all that follows it in its array.
CallText describe(const Program& program, layout::Layouts& layouts, FunctionId function,
                  const RecordedCall& call);

}  // namespace saber::recording
