#pragma once

#include <filesystem>
#include <set>

namespace saber::sandbox {

// All paths are canonical.
struct OverlayPlan {
  // Where changes should seem to succeed. Each gets as wide an overlay as the mounts around it allow.
  std::set<std::filesystem::path> places;
  std::filesystem::path writable;  // where changes are real
  std::filesystem::path storage;   // an empty folder, which receives the discarded changes
};

// Moves this process into a mount namespace in which all that the plan does not name is read-only. A place
// whose file system takes no overlay is read-only too. The working directory must be set again afterwards.
// Throws std::system_error if no overlay can be mounted.
void mountOverlays(const OverlayPlan& plan);

}  // namespace saber::sandbox
