// The two sides of `saber diff`, and how the command's operands name them.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "instrument/revisions/git.h"

namespace saber::instrument {

// Either a tree of a Git repository, or a folder. The working tree is a folder.
struct Revision {
  std::string label;  // what a report calls it
  std::string tree;
  std::filesystem::path folder;

  bool isInGit() const { return !tree.empty(); }
};

struct RevisionPair {
  std::array<Revision, 2> sides;  // the old one, then the new one
  // Set if a side is in Git.
  std::optional<GitRepository> repository;

  // The folder in which the user edits these files. Reports give their paths in it.
  const std::filesystem::path& home() const { return repository ? repository->root() : sides[1].folder; }
};

// Takes none, one or two revisions or folders, or one `A..B` or `A...B`. Throws InputError.
RevisionPair resolveRevisions(std::span<const std::string> operands);

}  // namespace saber::instrument
