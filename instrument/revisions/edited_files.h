// Finds the files that differ between two folders, each of which holds a revision of one project.
#pragma once

#include <array>
#include <filesystem>
#include <vector>

namespace saber::instrument {

struct EditedFile {
  std::filesystem::path path;  // relative to both folders
  bool isInBoth = true;
};

// Returns the sources and headers that were edited, added or removed, and the other such files that one of
// them includes. `workspace` is not searched.
std::vector<EditedFile> findEditedFiles(const std::array<std::filesystem::path, 2>& folders,
                                        const std::filesystem::path& workspace);

}  // namespace saber::instrument
