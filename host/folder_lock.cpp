#include "host/folder_lock.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <cerrno>
#include <cstring>

#include "core/error.h"

namespace saber::host {

FolderLock::FolderLock(const std::filesystem::path& folder)
    : descriptor_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (!descriptor_)
    throw InputError(fmt::format("cannot open {}: {}", folder.string(), std::strerror(errno)));
  while (::flock(descriptor_.get(), LOCK_EX) != 0 && errno == EINTR) continue;
}

}  // namespace saber::host
