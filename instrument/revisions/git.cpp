#include "instrument/revisions/git.h"

#include <fmt/core.h>

#include <sstream>

#include "core/error.h"
#include "core/lines.h"
#include "instrument/index/git_command.h"
#include "instrument/index/paths.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

// The blobs that one `git cat-file` returns are all in memory at once.
constexpr std::uint64_t kBytesPerBatch = 64 << 20;

constexpr std::string_view kCureForShallowClone =
    "this clone is shallow; run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`";

std::string firstLineOf(const std::string& text) {
  return std::string(lineOf(text, 1));
}

std::string outputOf(const fs::path& repository, const Words& arguments, std::string input = {}) {
  host::Finished finished = runGit(repository, arguments, std::move(input));
  if (finished.succeeded()) return std::move(finished.output);
  throw InputError(fmt::format("`git {}` failed in {}: {}", arguments.front(), repository.string(),
                               firstLineOf(finished.errors)));
}

// Splits the output of a command that was given -z.
Words entriesOf(const std::string& output) {
  Words entries;
  std::istringstream stream(output);
  for (std::string entry; std::getline(stream, entry, '\0');) entries.push_back(entry);
  return entries;
}

}  // namespace

std::optional<GitRepository> GitRepository::around(const fs::path& folder) {
  const host::Finished finished = runGit(folder, {"rev-parse", "--show-toplevel"});
  if (finished.succeeded()) return GitRepository(resolved(firstLineOf(finished.output)));
  if (finished.status == host::kCannotRun)
    throw InputError("cannot run git; install it with `sudo apt install git`");
  if (finished.errors.find("safe.directory") != std::string::npos) {
    throw InputError(
        "Git refuses this checkout, because another user owns it; if you trust it, run "
        "`git config --global --add safe.directory FOLDER`");
  }
  return std::nullopt;
}

bool GitRepository::isShallow() const {
  return outputOf(root_, {"rev-parse", "--is-shallow-repository"}).starts_with("true");
}

std::optional<std::string> GitRepository::findTree(const std::string& revision) const {
  const host::Finished finished =
      runGit(root_, {"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{tree}"});
  return finished.succeeded() ? std::optional(firstLineOf(finished.output)) : std::nullopt;
}

std::string GitRepository::treeOf(const std::string& revision) const {
  if (const auto tree = findTree(revision)) return *tree;
  if (revision == "HEAD")
    throw InputError("this repository has no commit yet; make one, or give two folders to compare");
  const std::string cure = findTree("origin/" + revision) ? fmt::format("try origin/{}", revision)
                           : isShallow()                  ? std::string(kCureForShallowClone)
                                                          : "check its spelling, or run `git fetch`";
  throw InputError(fmt::format("'{}' is neither a revision nor a folder; {}", revision, cure));
}

std::string GitRepository::mergeBase(const std::string& one, const std::string& other) const {
  for (const std::string& revision : {one, other}) treeOf(revision);
  const host::Finished finished = runGit(root_, {"merge-base", "--end-of-options", one, other});
  if (finished.succeeded()) return firstLineOf(finished.output);
  throw InputError(fmt::format("{} and {} have no common ancestor; {}", one, other,
                               isShallow() ? kCureForShallowClone : "compare them without `...`"));
}

std::map<std::string, GitFile> GitRepository::filesOf(const std::string& tree) const {
  std::map<std::string, GitFile> files;
  addFiles(tree, "", files);
  return files;
}

void GitRepository::addFiles(const std::string& tree, const std::string& prefix,
                             std::map<std::string, GitFile>& files) const {
  // Each entry is "MODE TYPE ID SIZE<tab>PATH".
  for (const std::string& entry : entriesOf(outputOf(root_, {"ls-tree", "-r", "-l", "-z", tree}))) {
    const std::string path = entry.substr(entry.find('\t') + 1);
    std::string mode;
    std::string type;
    GitFile file{root_};
    std::istringstream(entry) >> mode >> type >> file.blob >> file.size;
    std::error_code ignored;
    if (type == "blob") {
      file.isLink = mode == "120000";
      files.emplace(prefix + path, std::move(file));
    } else if (fs::exists(root_ / path / ".git", ignored)) {
      const GitRepository submodule(root_ / path);
      if (!submodule.findTree(file.blob)) {
        throw InputError(
            fmt::format("the submodule {0} lacks the commit {1}; run `git -C '{0}' fetch origin {1}`",
                        prefix + path, file.blob));
      }
      submodule.addFiles(file.blob, prefix + path + "/", files);
    }
  }
}

std::set<std::string> GitRepository::trackedPaths() const {
  const Words paths = entriesOf(outputOf(root_, {"ls-files", "-z", "--recurse-submodules"}));
  return {paths.begin(), paths.end()};
}

void readBlobs(std::span<const GitFile> files, FunctionRef<void(std::size_t, std::string_view)> take) {
  for (std::size_t next = 0; next < files.size();) {
    const fs::path& repository = files[next].repository;
    std::string request;
    std::size_t end = next;
    for (std::uint64_t bytes = 0;
         end < files.size() && files[end].repository == repository && bytes < kBytesPerBatch; ++end) {
      request += files[end].blob + "\n";
      bytes += files[end].size;
    }
    const std::string output = outputOf(repository, {"cat-file", "--batch"}, std::move(request));
    for (std::string_view rest = output; next < end; ++next) {
      const std::string header = fmt::format("{} blob {}\n", files[next].blob, files[next].size);
      if (!rest.starts_with(header) || rest.size() <= header.size() + files[next].size) {
        throw InputError(fmt::format("{} lacks the object {}; run `git fetch --refetch` there",
                                     repository.string(), files[next].blob));
      }
      take(next, rest.substr(header.size(), files[next].size));
      rest.remove_prefix(header.size() + files[next].size + 1);
    }
  }
}

}  // namespace saber::instrument
