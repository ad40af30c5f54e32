// Implements `saber build`. It runs the user's build command with saber's compiler wrappers as CC and CXX,
// which embed LLVM bitcode in each object, and then indexes the objects, libraries and programs that the
// build made.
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
  int status = 0;               // the exit status of the command
  bool onlyConfigured = false;  // the wrappers ran only configure checks, and there is no code yet
  Indexed indexed;
};

// The code base (the indexed project) then covers every existing output of this and earlier builds under its
// name, so an incremental build loses nothing. If the command fails, the code base stays as it was. The
// command's output goes to stderr.
Built build(store::Workspace& workspace, const BuildRequest& request);

// Reads the outputs of a code base's builds again, since the user may have run the build without saber.
// Returns nothing, and changes nothing, if they no longer hold all of its sources, as after `make clean`.
std::optional<Indexed> indexBuildOutputsAgain(store::Workspace& workspace, const CodeBase& codeBase,
                                              const store::Origin& origin, unsigned jobs);

}  // namespace saber::instrument
