#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/unit.h"
#include "store/workspace.h"

namespace saber::instrument {

// What came of one module.
struct Outcome {
  std::string source;
  std::optional<Unit> unit;
  std::string error;  // if there is no unit
  bool wasCached = false;
  bool lacksHeader = false;
  std::vector<std::string> filesRead;
  std::vector<std::string> droppedFlags;
  std::vector<std::string> flags;  // the portable ones among those that it was compiled with
};

// Has saber-ir describe a module, and puts what is left of its bitcode into the workspace: under `digest` if
// one is given. Writes files beside `bitcode`.
Outcome describe(store::Workspace& workspace, const std::filesystem::path& bitcode, const std::string& source,
                 std::optional<Hash> digest = {});

}  // namespace saber::instrument
