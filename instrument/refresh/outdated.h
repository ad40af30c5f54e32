// Marks the functions whose sources have changed but which saber cannot index again by itself, because that
// needs the user's build. They are not run or compared, so that no result is reported for stale code.
#pragma once

#include <string>
#include <vector>

#include "core/program.h"
#include "instrument/index/index.h"

namespace saber::instrument {

struct MarkedProgram {
  Program program;
  std::vector<FunctionId> outdated;
};

// Links the code bases (indexed projects) into one Program, as CurrentProgram in refresh.h describes, and
// adds a note for each that needs a build.
MarkedProgram markOutdated(std::vector<Indexed> codeBases, std::vector<std::string>& notes);

}  // namespace saber::instrument
