// Finds functions by the names, places, ids and globs that users write on the command line.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/program.h"

namespace saber::analysis {

// Takes a qualified name or its last parts, `CODEBASE:name`, `FILE:LINE` or an id. Throws InputError, which
// lists the candidates for an ambiguous name and the nearest names for an unknown one.
FunctionId findFunction(const Program& program, std::string_view name);

// For each function, whether one of the patterns names it or its class. With no pattern, all are selected.
// Throws InputError, with the nearest names, for a pattern that matches nothing.
std::vector<bool> selectSubjects(const Program& program, std::span<const std::string> patterns);

// The function's file, relative to the root of its code base if it lies below that.
std::string shortFile(const Program& program, FunctionId id);

}  // namespace saber::analysis
