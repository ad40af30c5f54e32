// Keeps code that saber cannot index again by itself from getting a verdict once its sources have changed.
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

// Links the code bases as CurrentProgram describes, and adds a note for each that needs a build.
MarkedProgram markOutdated(std::vector<Indexed> codeBases, std::vector<std::string>& notes);

}  // namespace saber::instrument
