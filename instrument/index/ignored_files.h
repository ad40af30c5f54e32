// Tells which files Git ignores, so that indexing a folder can skip them. It runs Git itself, so a tracked
// file never counts as ignored.
#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace saber::instrument {

class IgnoredFiles {
public:
  // `folder` is absolute. If it is in no repository, or is ignored as a whole, then only the .gitignore files
  // inside it count.
  explicit IgnoredFiles(const std::filesystem::path& folder);

  // `file` must be below the folder.
  bool contains(const std::filesystem::path& file);

private:
  void load(const std::filesystem::path& folder);

  std::filesystem::path top_;
  std::set<std::string> ignored_;  // files, and folders in which all is ignored
  std::set<std::string> visited_;  // folders that were checked for a repository of their own
};

}  // namespace saber::instrument
