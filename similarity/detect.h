// What the commands ask for. Bad settings and names throw InputError before anything runs.
#pragma once

#include <string_view>

#include "core/program.h"
#include "profiler/driver/profiler.h"
#include "similarity/result.h"
#include "similarity/settings.h"

namespace saber::similarity {

// The code bases and their functions. Runs nothing, so functions that could run are Untried.
Result list(const Program& program, std::span<const Exclusion> exclusions = {});

// The same after running each function on its own, so none is Untried.
Result survey(const Program& program, profiler::Profiler& profiler,
              std::span<const Exclusion> exclusions = {});

Result detect(const Program& program, profiler::Profiler& profiler, const Settings& settings);

// The result has one clone, whatever its score, or none if one of the two is Skipped. Only those two are run,
// even if they are trivial.
Result compare(const Program& program, profiler::Profiler& profiler, FunctionId subject, FunctionId candidate,
               const Settings& settings);

// By qualified name or its last parts, `CODEBASE:name`, `FILE:LINE` or id. The error lists the candidates for
// an ambiguous name, and the nearest names for an unknown one.
FunctionId findFunction(const Program& program, std::string_view name);

}  // namespace saber::similarity
