// Brings the code bases (indexed projects) of a workspace up to date before a command analyses them. It
// indexes edited or moved sources again where it can, and marks the code that needs the user's build as
// outdated.
#pragma once

#include <string>
#include <vector>

#include "core/program.h"
#include "instrument/index/index.h"

namespace saber::instrument {

struct CurrentProgram {
  // Each file that only a build can bring up to date is among its code base's failures. A function that
  // depends on such a file has a refusal, so it is not run. The functions of deleted sources are left out.
  Program program;
  std::vector<FunctionId> outdated;  // the functions that got such a refusal
  std::map<std::string, std::vector<std::filesystem::path>> namedPaths;  // by code base
  std::vector<std::string> notes;                                        // for the user
};

// `justIndexed` replaces the stored code bases of the same names. One in which no file compiled was not
// stored, but a report must show its failures instead of its old contents.
CurrentProgram refresh(store::Workspace& workspace, unsigned jobs, std::vector<Indexed> justIndexed = {});

// Like `refresh`, but for a command that loads the code bases by itself. It loads nothing if all are up to
// date. Returns the notes for the user.
std::vector<std::string> refreshStored(store::Workspace& workspace, unsigned jobs);

}  // namespace saber::instrument
