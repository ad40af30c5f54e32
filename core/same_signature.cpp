#include "core/same_signature.h"

#include <algorithm>

namespace saber {

bool takeSameParameters(const Program& program, FunctionId one, FunctionId other) {
  const Function& first = program.function(one);
  const Function& second = program.function(other);
  return first.takesObject() == second.takesObject() &&
         std::ranges::equal(
             first.parameters, second.parameters, [&](const Parameter& left, const Parameter& right) {
               return program.type(one, left.type)->name == program.type(other, right.type)->name;
             });
}

bool haveSameResult(const Program& program, FunctionId one, FunctionId other) {
  return program.type(one, program.function(one).result)->name ==
         program.type(other, program.function(other).result)->name;
}

}  // namespace saber
