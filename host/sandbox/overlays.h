// The part of `saber-sandbox` that discards a command's changes to files. It mounts overlayfs over the
// folders that the command is likely to write, so that writes seem to succeed but go to a temporary layer.
#pragma once

#include <filesystem>
#include <set>

namespace saber::sandbox {

// All paths are canonical.
struct OverlaySetup {
  // The folders in which changes should seem to succeed. Each is covered by an overlay on its highest
  // ancestor that has no other mount below it.
  std::set<std::filesystem::path> places;
  std::filesystem::path writable;  // the one folder in which changes are kept
  std::filesystem::path storage;   // an empty folder, which receives the discarded changes
};

// Moves this process into a new mount namespace, in which everything that `setup` does not name is read-only.
// A folder whose file system does not support overlays is read-only too. The working directory must be set
// again afterwards. Throws std::system_error if no overlay can be mounted.
void mountOverlays(const OverlaySetup& setup);

}  // namespace saber::sandbox
