// Reads a Git repository through the `git` program. Nothing here writes to the repository, its index or its
// working tree. Failures are thrown as InputError, with the cure.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "core/function_ref.h"

namespace saber::instrument {

struct GitFile {
  std::filesystem::path repository;  // the one that holds the blob, which may be a submodule
  std::string blob;
  std::uint64_t size = 0;
  bool isLink = false;
};

class GitRepository {
public:
  // The repository whose working tree holds `folder`, if there is one.
  static std::optional<GitRepository> around(const std::filesystem::path& folder);

  const std::filesystem::path& root() const { return root_; }

  // The id of the tree that a commit, a branch, a tag or a tree names.
  std::optional<std::string> findTree(const std::string& revision) const;
  std::string treeOf(const std::string& revision) const;
  // The id of the commit at which the two histories part.
  std::string mergeBase(const std::string& one, const std::string& other) const;

  // By path from the root. The files of submodules that are checked out are included.
  std::map<std::string, GitFile> filesOf(const std::string& tree) const;
  // The paths that the index lists, also in submodules.
  std::set<std::string> trackedPaths() const;

private:
  explicit GitRepository(std::filesystem::path root) : root_(std::move(root)) {}

  bool isShallow() const;
  void addFiles(const std::string& tree, const std::string& prefix,
                std::map<std::string, GitFile>& files) const;

  std::filesystem::path root_;
};

// Calls `take` with the index and the contents of each file, in order.
void readBlobs(std::span<const GitFile> files, FunctionRef<void(std::size_t, std::string_view)> take);

}  // namespace saber::instrument
