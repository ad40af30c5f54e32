// The first step of indexing: checks the paths that the user gave, and sorts them by kind into loose sources
// (files and folders without a build system), binaries, and the entries of a compile database.
#pragma once

#include <filesystem>
#include <vector>

#include "instrument/index/binary.h"
#include "instrument/index/compilation.h"
#include "instrument/index/index.h"

namespace saber::instrument {

struct IndexInputs {
  std::vector<Argument> flags;
  std::vector<store::Move> moves;  // for the paths inside binaries and the compile database
  std::vector<std::filesystem::path> loosePaths;
  std::vector<Binary> binaries;
  std::vector<Compilation> compilations;
  std::filesystem::path root;
};

// Throws InputError if a path is missing or holds nothing to index.
IndexInputs inputsFor(const IndexRequest& request, std::vector<store::Move> moves = {});

// Returns those inputs of a stored code base that still exist. Their `root` is not set. Throws MissingInput
// as `indexAgain` does.
IndexInputs inputsFor(const store::Workspace& workspace, const CodeBase& codeBase,
                      const store::Origin& origin);

}  // namespace saber::instrument
