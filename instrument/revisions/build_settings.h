// Decides which files of a project `saber diff` compiles, and with which flags. Both revisions get the same.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "instrument/index/inputs.h"

namespace saber::instrument {

// What the user gave on the command line.
struct GivenFlags {
  std::filesystem::path compileDatabase;  // may be empty
  std::vector<std::string> flags;
};

struct BuildSettings {
  // The copy of the project that the paths below refer to.
  std::filesystem::path root;

  struct LoosePaths {
    std::vector<std::filesystem::path> paths;
    std::vector<Argument> flags;
    std::filesystem::path directory;  // that the flags are relative to
  };
  std::vector<LoosePaths> loose;
  std::vector<Compilation> compilations;

  // The workspace's code base for this project, if it has one. Its recorded tests are stored under this name,
  // and under paths from this root.
  std::string codeBaseName;
  std::filesystem::path codeBaseRoot;
};

// The command line goes first, then the way in which the workspace's code bases were indexed. With neither,
// the flags are guessed. `roots` are the folders that hold a copy of the project, the likeliest first.
BuildSettings findBuildSettings(store::Workspace& workspace, const GivenFlags& given,
                                std::span<const std::filesystem::path> roots);

}  // namespace saber::instrument
