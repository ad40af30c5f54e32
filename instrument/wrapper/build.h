// Runs a build with the wrappers as its compilers, and indexes what it made.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "instrument/index/index.h"

namespace saber::instrument {

struct BuildRequest {
  std::string name;  // empty for the name of the project's folder
  std::vector<std::string> command;
  std::filesystem::path directory;
  unsigned jobs = 1;
};

struct Built {
  int status = 0;               // the command's
  bool onlyConfigured = false;  // the wrappers ran checks, and there is no code yet
  Indexed indexed;
};

// The code base becomes all that this and earlier builds under its name have made and that still exists, so
// an incremental build loses nothing. If the command fails, the code base stays as it was. The command's
// output goes to stderr.
Built build(store::Workspace& workspace, const BuildRequest& request);

// Reads the outputs of a code base's builds again, since the user may have run the build without saber. Gives
// nothing, and changes nothing, if they no longer hold all of its sources, as after `make clean`.
std::optional<Indexed> indexBuildOutputsAgain(store::Workspace& workspace, const CodeBase& codeBase,
                                              const store::Origin& origin, unsigned jobs);

}  // namespace saber::instrument
