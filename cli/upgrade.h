// Upgrades a workspace (saber's data folder) that an older version of saber wrote, before a command changes
// it.
#pragma once

#include <filesystem>

namespace saber::cli {

// Makes an existing workspace readable only by its owner. If the workspace has format 1, this also removes
// the passwords and tokens that were recorded with the user's tests. If it is interrupted, the next call
// starts again.
void upgradeWorkspace(const std::filesystem::path& folder);

}  // namespace saber::cli
