#include "host/confinement.h"

#include <fmt/core.h>

#include "core/reason.h"
#include "core/wire.h"
#include "host/files.h"
#include "host/installation.h"
#include "host/sandbox/request.h"

namespace saber::host {
namespace {

namespace fs = std::filesystem;
using sandbox::Policy;

// Overlayfs and the command may leave folders that even their owner has no permission to read or empty.
void makeRemovable(const fs::path& folder) {
  std::error_code ignored;
  fs::permissions(folder, fs::perms::owner_all, fs::perm_options::add, ignored);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (fs::is_directory(entry.symlink_status(ignored))) makeRemovable(entry.path());
  }
}

std::vector<std::string> environmentUnder(Policy policy, const Command& command) {
  if (policy != Policy::Isolate) return environmentOf(command);
  std::vector<std::string> variables;
  for (const auto& [name, value] : command.environment) variables.push_back(name + '=' + value);
  return variables;
}

Finished runUnder(Policy policy, const Command& command, const fs::path& writable) {
  const ScratchFolder scratch;
  const sandbox::Request request{.policy = policy,
                                 .arguments = command.arguments,
                                 .environment = environmentUnder(policy, command),
                                 .directory = fs::current_path() / command.directory,
                                 .writable = fs::canonical(writable),
                                 .scratch = scratch.path()};
  Finished finished = run({.arguments = {installedPart("saber-sandbox")},
                           .input = wire::encode(request),
                           .timeLimit = command.timeLimit});
  makeRemovable(scratch.path());
  if (finished.status == sandbox::kRefusalStatus && finished.errors.starts_with(sandbox::kRefusalPrefix))
    throw Unsupported(finished.errors.substr(sandbox::kRefusalPrefix.size()));
  return finished;
}

std::optional<std::string> whyUnavailable(Policy policy) {
  const ScratchFolder folder;
  try {
    const Finished finished = runUnder(policy, {.directory = folder.path()}, folder.path());
    if (finished.succeeded()) return std::nullopt;
    return fmt::format("saber-sandbox ended with status {}", finished.status);
  } catch (const Unsupported& error) {
    return error.reason.names.at(0);
  }
}

}  // namespace

Finished runIsolated(const Command& command) {
  return runUnder(Policy::Isolate, command, command.directory);
}

Finished runDiscardingChanges(const Command& command, const fs::path& results) {
  if (!whyCannotDiscardChanges()) return runUnder(Policy::DiscardChanges, command, results);
  if (!whyCannotIsolate()) return runUnder(Policy::RefuseChanges, command, results);
  throw Unsupported(fmt::format("this system cannot keep a rerun of the tests from changing files ({}; {})",
                                *whyCannotDiscardChanges(), *whyCannotIsolate()));
}

const std::optional<std::string>& whyCannotIsolate() {
  static const std::optional<std::string> kReason = whyUnavailable(Policy::Isolate);
  return kReason;
}

const std::optional<std::string>& whyCannotDiscardChanges() {
  static const std::optional<std::string> kReason = whyUnavailable(Policy::DiscardChanges);
  return kReason;
}

}  // namespace saber::host
