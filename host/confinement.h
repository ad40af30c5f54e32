// Runs a command in a sandbox. It is used when saber, and not the user, decides to run the user's code: for
// tests that saber wrote, and for reruns of the user's tests. The program `saber-sandbox` restricts itself
// and then executes the command. A command that cannot be restricted is not run. docs/containment.md has the
// rules.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "host/process.h"

namespace saber::host {

// Runs a command that can change nothing outside its `directory`, has no network, and gets none of saber's
// environment variables. Its TMPDIR is that directory. Its output is captured and its input is empty. Throws
// Unsupported if it cannot be confined.
Finished runIsolated(const Command& command);

// Runs a command that leaves no change in any file outside the folder `results`. Its other changes are
// discarded when it ends; on a system that cannot do that, they fail. Its output is captured and its input is
// empty. Throws Unsupported if the system can do neither.
Finished runDiscardingChanges(const Command& command, const std::filesystem::path& results);

// Returns why this system cannot support `runIsolated`, or nothing if it can. The first call finds out by
// trying.
const std::optional<std::string>& whyCannotIsolate();

// Returns why this system cannot discard the changes of `runDiscardingChanges`, or nothing if it can.
const std::optional<std::string>& whyCannotDiscardChanges();

}  // namespace saber::host
