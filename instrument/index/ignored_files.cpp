#include "instrument/index/ignored_files.h"

#include <fmt/format.h>

#include "core/error.h"
#include "host/files.h"
#include "instrument/index/git_command.h"

namespace saber::instrument {
namespace {

namespace fs = std::filesystem;

// The paths are relative to `folder`, and each ends with a zero byte.
host::Finished listIgnored(const fs::path& folder, Words options) {
  append(options, {"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"});
  return runGit(folder, options);
}

host::Finished listIgnoredWithoutRepository(const fs::path& folder) {
  const host::ScratchFolder repository;
  if (const host::Finished made = runGit(repository.path(), {"init", "--quiet", "--bare", "--template="});
      !made.succeeded()) {
    throw InputError(
        fmt::format("cannot run git to read .gitignore files: {}; install it with `sudo apt install git`",
                    made.errors.substr(0, made.errors.find('\n'))));
  }
  return listIgnored(folder, {"--git-dir", repository.path(), "--work-tree", "."});
}

}  // namespace

IgnoredFiles::IgnoredFiles(const fs::path& folder) : top_(folder) {
  load(folder);
}

void IgnoredFiles::load(const fs::path& folder) {
  host::Finished listed = listIgnored(folder, {});
  if (!listed.succeeded() || listed.output.starts_with("./")) listed = listIgnoredWithoutRepository(folder);
  for (std::string_view rest = listed.output; !rest.empty(); rest.remove_prefix(rest.find('\0') + 1)) {
    std::string_view name = rest.substr(0, rest.find('\0'));
    if (name.ends_with('/')) name.remove_suffix(1);
    ignored_.insert(folder / name);
  }
}

bool IgnoredFiles::contains(const fs::path& file) {
  fs::path path = top_;
  for (const fs::path& part : file.lexically_relative(top_)) {
    path /= part;
    if (ignored_.contains(path)) return true;
    // Git does not look inside a submodule.
    std::error_code ignored;
    if (path != file && visited_.insert(path).second && fs::exists(path / ".git", ignored)) load(path);
  }
  return false;
}

}  // namespace saber::instrument
