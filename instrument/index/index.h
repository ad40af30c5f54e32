// Turns sources, compile databases and binaries built with the plugin into a code base.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/unit.h"
#include "store/origin.h"
#include "store/workspace.h"

namespace saber::instrument {

struct IndexRequest {
  std::string name;         // given by the user, or empty
  std::string defaultName;  // empty for the name of the folder that holds the sources
  // Sources, folders and binaries. With a compile database, they choose among its files.
  std::vector<std::filesystem::path> paths;
  std::filesystem::path compileDatabase;  // compile_commands.json or its folder; may be empty
  std::vector<std::string> flags;         // added for every file; relative to the current folder
  unsigned jobs = 1;
};

struct Indexed {
  CodeBase codeBase;
  store::Origin origin;
  std::size_t unchanged = 0;       // files that needed no work
  std::vector<std::string> notes;  // for the user: flags that were dropped, what might cure the failures
};

// A path, a binary or a compile database is gone, or holds nothing to index.
class MissingInput : public InputError {
public:
  using InputError::InputError;
};

// Throws InputError if a path is missing or holds nothing to index. Call it before making a workspace.
void checkPaths(const IndexRequest& request);

// Puts the code base into the workspace, in place of one of the same name, unless it has no units: a run in
// which nothing compiles loses nothing. Units are in order of source. Throws InputError as `checkPaths` does.
Indexed index(store::Workspace& workspace, const IndexRequest& request);

// Indexes a stored code base as before, without the named sources and folders that are gone. It is not one of
// `saber build`. Throws MissingInput if its compile database, a binary or all of its paths are gone.
Indexed indexAgain(store::Workspace& workspace, const CodeBase& codeBase, const store::Origin& origin,
                   unsigned jobs);

}  // namespace saber::instrument
