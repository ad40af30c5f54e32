// Follows code bases whose checkout was copied or moved, or whose folder was renamed.
#pragma once

#include <string>

#include "instrument/index/gather.h"

namespace saber::instrument {

// Gives every code base an origin, and rewrites the stored paths of those that have moved. Call it before any
// origin is read.
void followMoves(store::Workspace& workspace);

// The stored code base that `plan` indexes again, under whatever name: the one with the plan's name, or one
// that got another default name before it moved. Call `followMoves` first.
struct Predecessor {
  std::string name;
  store::Origin origin;
};
std::optional<Predecessor> predecessorOf(const store::Workspace& workspace, const CodeBasePlan& plan);

// The folder that holds the workspace, with links resolved.
std::string parentOf(const store::Workspace& workspace);

// 0 if there is no such file.
std::uint64_t inodeOf(const std::filesystem::path& path);

}  // namespace saber::instrument
