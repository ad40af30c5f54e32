// The part of `saber-sandbox` that limits where a command may write files, using Linux's Landlock security
// module.
#pragma once

#include <filesystem>
#include <vector>

namespace saber::sandbox {

// After this call, this process and its children can write, create, rename and remove files only in these
// folders, and can ptrace only each other. Throws std::system_error.
//
// It uses only the features of Landlock's version 2 (Linux 5.19), so that a test has the same outcome on any
// newer kernel. That version does not control truncation or file attributes, so `filterSystemCalls` does.
void restrictWritesTo(const std::vector<std::filesystem::path>& folders);

}  // namespace saber::sandbox
