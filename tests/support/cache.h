// Lets test cases share the result of a costly set-up, although CTest runs each in a process of its own.
#pragma once

#include <string>

#include "core/function_ref.h"

namespace saber::testing {

// Returns what `compute` returns. In one run of CTest, it is called only by the first process that asks for
// this name, and others wait for it. Outside CTest it is called every time. If it throws, nothing is kept.
std::string cached(const std::string& name, FunctionRef<std::string()> compute);

}  // namespace saber::testing
