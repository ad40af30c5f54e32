// Lists the names and types of a function's arguments, in the order in which a recorded call stores them.
#pragma once

#include <string>
#include <vector>

#include "core/program.h"

namespace saber::recording {

struct NamedPlace {
  std::string name;  // "#2" for a second parameter that has none
  TypeRef type;      // for `this`, the class and not a pointer to it
};

// `this` comes first, if the function has it, and then the parameters.
std::vector<NamedPlace> argumentsOf(const Program& program, FunctionId function);

}  // namespace saber::recording
