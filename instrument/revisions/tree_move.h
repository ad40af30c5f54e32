// Translates the paths in one copy of a project to those in another copy.
#pragma once

#include <filesystem>

#include "instrument/index/describe.h"

namespace saber::instrument {

class TreeMove {
public:
  // `workspace` may lie in `from` without belonging to the project.
  TreeMove(std::filesystem::path from, std::filesystem::path to, std::filesystem::path workspace)
      : from_(std::move(from)), to_(std::move(to)), workspace_(std::move(workspace)) {}

  // A path outside the project stays as it is.
  std::filesystem::path path(const std::filesystem::path& original) const;
  // The same, but it also stays if the other copy has nothing there.
  std::filesystem::path existingPath(const std::filesystem::path& original) const;

  // The paths of include folders and included files become absolute. `directory` is what they are relative
  // to.
  std::vector<Argument> flags(std::vector<Argument> original, const std::filesystem::path& directory) const;
  Compilation compilation(Compilation original) const;
  IndexedFile outcome(IndexedFile original) const;

private:
  std::filesystem::path from_;
  std::filesystem::path to_;
  std::filesystem::path workspace_;
};

}  // namespace saber::instrument
