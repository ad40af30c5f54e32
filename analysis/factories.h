// Finds the functions that the user names as factories, which saber prefers to all other ways to build an
// object.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/program.h"

namespace saber::analysis {

struct Factories {
  std::vector<FunctionId> functions;  // in the program's order
  std::vector<std::string> warnings;  // about factories that saber cannot call
};

// The patterns are those of `selectSubjects`. Of the functions that one matches, only those that make an
// object count. Throws InputError for a pattern that matches no such function.
Factories findFactories(const Program& program, std::span<const std::string> patterns);

}  // namespace saber::analysis
