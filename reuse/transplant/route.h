// How a call of a donor's function becomes a call of the target's.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/program.h"
#include "profiler/evidence/comparison.h"

namespace saber::reuse {

// Each is the index of one of the old call's arguments, or nothing for a default value.
using ArgumentOrder = std::vector<std::optional<std::size_t>>;

struct Route {
  FunctionId target{};
  std::string how;     // "the same signature"
  std::string callee;  // what takes the place of the old name
  ArgumentOrder arguments;
  // A function with the donor's parameters that calls the target, if the arguments alone cannot be made to
  // fit.
  std::string adapter;
  std::vector<FunctionId> functions;  // that the new call needs
  std::vector<std::string> names;     // of the types and globals that it needs
};

// The first of the four cases that fits one of `methods`: the same signature, the same name, the most similar
// name, the most similar parameter types.
std::optional<Route> routeBySignature(const Program& program, FunctionId donor,
                                      std::span<const FunctionId> methods);

// `comparison` has the target first. Between methods, only the arguments are mapped, since the test's object
// changes class. Throws Unsupported if the mapping cannot be written as code.
Route routeByMapping(const Program& program, FunctionId donor, FunctionId target,
                     const profiler::Comparison& comparison);

}  // namespace saber::reuse
