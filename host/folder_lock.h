// Lets the saber processes of one machine take turns at working in a folder.
#pragma once

#include <filesystem>

#include "host/descriptor.h"

namespace saber::host {

// The constructor waits for the lock, and throws InputError if it cannot open the folder. The kernel releases
// the lock if the process dies.
class FolderLock {
public:
  explicit FolderLock(const std::filesystem::path& folder);

private:
  Descriptor descriptor_;
};

}  // namespace saber::host
