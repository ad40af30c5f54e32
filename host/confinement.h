// Runs user code that saber, and not the user, has decided to run. The program `saber-sandbox` confines
// itself and then becomes the command. A command that cannot be confined is not run. docs/containment.md has
// the rules.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "host/process.h"

namespace saber::host {

// Runs a command that can change nothing outside its `directory`, has no network, and gets none of saber's
// variables. Its TMPDIR is that directory. Its output is captured and its input is empty. Throws Unsupported
// if it cannot be confined.
Finished runIsolated(const Command& command);

// Runs a command that leaves no change in any file outside the folder `results`. Its other changes are
// discarded when it ends; on a system that cannot do that, they fail. Its output is captured and its input is
// empty. Throws Unsupported if the system can do neither.
Finished runLeavingNoTrace(const Command& command, const std::filesystem::path& results);

// What this system lacks for `runIsolated`, if anything. Found out once, by trying.
const std::optional<std::string>& whyCannotIsolate();

// The same for discarding the changes of `runLeavingNoTrace`.
const std::optional<std::string>& whyCannotDiscardChanges();

}  // namespace saber::host
