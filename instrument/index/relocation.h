// Keeps a workspace (saber's data folder) usable after the user has moved or copied the checkout, or renamed
// an indexed folder. It detects the move, and rewrites the paths that are stored for each code base (indexed
// project).
#pragma once

#include <string>

#include "instrument/index/assemble.h"

namespace saber::instrument {

// Rewrites the stored paths of the code bases that have moved, and reconstructs the store::Origin of any that
// lacks one. Call it before any origin is read.
void followMoves(store::Workspace& workspace);

// The stored code base that `setup` indexes again: the one with the same name, or one that got another
// default name before it moved. Call `followMoves` first.
struct Predecessor {
  std::string name;
  store::Origin origin;
};
std::optional<Predecessor> predecessorOf(const store::Workspace& workspace, const CodeBaseSetup& setup);

// The folder that holds the workspace, with links resolved.
std::string parentOf(const store::Workspace& workspace);

// Returns 0 if there is no such file.
std::uint64_t inodeOf(const std::filesystem::path& path);

}  // namespace saber::instrument
