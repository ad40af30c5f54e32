#include "instrument/index/git_command.h"

namespace saber::instrument {

host::Finished runGit(const std::filesystem::path& folder, const Words& arguments, std::string input) {
  // A Git hook that runs saber sets variables that name the hook's own repository and index.
  Words words{"env", "-u", "GIT_DIR", "-u", "GIT_WORK_TREE", "-u", "GIT_INDEX_FILE", "git"};
  // Turn off the file system monitor, because the repository's config could name any program as that.
  append(words, {"-c", "core.fsmonitor=false"});
  append(words, arguments);
  return host::run({.arguments = std::move(words), .directory = folder, .input = std::move(input)});
}

}  // namespace saber::instrument
