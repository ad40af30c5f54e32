// From the names that users give to functions. `findFunction` is declared in detect.h.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/program.h"

namespace saber::similarity {

// For each function, whether one of the patterns names it or its class; all, if there is no pattern. Throws
// InputError, with the nearest names, for a pattern that matches nothing.
std::vector<bool> selectSubjects(const Program& program, std::span<const std::string> patterns);

}  // namespace saber::similarity
