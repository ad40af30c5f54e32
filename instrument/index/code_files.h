// Searches a folder recursively for the C and C++ sources and headers to index, and tells them apart from the
// files in build folders.
#pragma once

#include <filesystem>
#include <vector>

#include "core/unit.h"

namespace saber::instrument {

// Each list is sorted by path. Hidden files and folders are left out.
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
