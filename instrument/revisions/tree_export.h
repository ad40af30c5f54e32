// Writes the files of a Git revision to a folder of saber's own, so that clang can compile them while the
// user's checkout stays as it is.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "instrument/revisions/git.h"

namespace saber::instrument {

// The files of the working tree that Git does not hold and that a revision may need, such as a generated
// config.h. The paths are relative to the repository's root.
std::vector<std::string> generatedFilesOf(const GitRepository& repository);

// Makes `folder` hold the tree's text files, and a link to each generated file that the tree lacks. It
// writes only what differs from the last export to that folder.
void exportTree(const GitRepository& repository, const std::string& tree,
                const std::vector<std::string>& generatedFiles, const std::filesystem::path& folder);

}  // namespace saber::instrument
