#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/unit.h"
#include "store/workspace.h"

namespace saber::instrument {

struct FileRead {
  std::string path;  // absolute
  Hash digest = 0;   // of its text when it was compiled

  bool operator==(const FileRead&) const = default;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & path & digest;
  }
};

// What came of one module.
struct Outcome {
  std::string source;
  std::optional<Unit> unit;
  std::string error;  // if there is no unit
  bool wasCached = false;
  bool lacksHeader = false;
  std::vector<FileRead> filesRead;  // the source too
  std::vector<std::string> droppedFlags;
  std::vector<std::string> flags;  // the portable ones among those that it was compiled with
};

// Has saber-ir describe a module, and puts what is left of its bitcode into the workspace: under `digest` if
// one is given. Writes files beside `bitcode`. `flags` are the portable ones that it was compiled with.
Outcome describe(store::Workspace& workspace, const std::filesystem::path& bitcode, const std::string& source,
                 const std::vector<std::string>& flags, std::optional<Hash> digest = {});

}  // namespace saber::instrument
