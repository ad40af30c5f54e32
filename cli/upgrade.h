#pragma once

#include <filesystem>

namespace saber::cli {

// Makes a workspace that exists readable by its owner alone, and takes the secrets out of one of format 1. If
// it is interrupted, the next call starts again.
void upgradeWorkspace(const std::filesystem::path& folder);

}  // namespace saber::cli
