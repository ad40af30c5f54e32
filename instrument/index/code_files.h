// Finds the C and C++ files in a folder.
#pragma once

#include <filesystem>
#include <vector>

#include "core/unit.h"

namespace saber::instrument {

// All in order of path. Hidden files and folders are left out.
struct CodeFiles {
  std::vector<std::filesystem::path> own;        // sources and headers outside build folders
  std::vector<std::filesystem::path> others;     // all other files, which `own` may include
  std::vector<std::filesystem::path> gitIgnore;  // the .gitignore files
  std::vector<FailedFile> unreadableFolders;
};

CodeFiles findCodeFiles(const std::filesystem::path& folder);

// Whether its name is that of a source or a header.
bool isCodeFile(const std::filesystem::path& file);

}  // namespace saber::instrument
