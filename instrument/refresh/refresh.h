// Brings the code bases of a workspace up to date with their sources, before a command answers about them.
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

// `justIndexed` takes the place of the stored code bases of the same names. Those that have no units were not
// stored, but a report must show their failures and not their past.
CurrentProgram refresh(store::Workspace& workspace, unsigned jobs, std::vector<Indexed> justIndexed = {});

// The same for a command that reads the workspace by itself, and only if it must. Gives the notes.
std::vector<std::string> refreshStored(store::Workspace& workspace, unsigned jobs);

}  // namespace saber::instrument
