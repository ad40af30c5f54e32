// The entry point of `saber index`. It turns source files, a compile database, or binaries built with saber's
// compiler plugin into a code base: the stored description of a project's functions and types, with their
// LLVM bitcode. Each compiled source file becomes one unit of the code base.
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
  // Sources, folders and binaries. With a compile database, they select among its files.
  std::vector<std::filesystem::path> paths;
  std::filesystem::path compileDatabase;  // compile_commands.json or its folder; may be empty
  std::vector<std::string> flags;         // added for every file; relative to the current folder
  unsigned jobs = 1;
};

struct Indexed {
  CodeBase codeBase;
  store::Origin origin;
  std::size_t unchanged = 0;       // the number of files that were taken from the cache
  std::vector<std::string> notes;  // for the user: flags that were dropped, and how to fix the failures
};

// Thrown when a path, a binary or a compile database is missing, or holds nothing to index.
class MissingInput : public InputError {
public:
  using InputError::InputError;
};

// Throws InputError if a path is missing or holds nothing to index. Call it before making a workspace.
void checkPaths(const IndexRequest& request);

// Stores the code base in the workspace, replacing one of the same name. If no file compiled it stores
// nothing, so the old one is not lost. Units are sorted by source path. Throws InputError as `checkPaths`
// does.
Indexed index(store::Workspace& workspace, const IndexRequest& request);

// Indexes a stored code base again in the same way, skipping named sources and folders that no longer exist.
// It must not come from `saber build`. Throws MissingInput if its compile database, a binary or all of its
// paths are gone.
Indexed indexAgain(store::Workspace& workspace, const CodeBase& codeBase, const store::Origin& origin,
                   unsigned jobs);

}  // namespace saber::instrument
