#pragma once

#include <filesystem>
#include <vector>

namespace saber::sandbox {

// From here on, this process and its children can write, make, rename and remove files only in these folders,
// and can trace only each other. Throws std::system_error.
//
// It uses only what Landlock's second version offers (Linux 5.19), so that a test has the same outcome on any
// newer kernel. That leaves truncation and a file's attributes to `filterSystemCalls`.
void restrictWritesTo(const std::vector<std::filesystem::path>& folders);

}  // namespace saber::sandbox
