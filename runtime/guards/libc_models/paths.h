// What the models of the functions on files share: reading a path from user code, and opening it. A function
// that fails sets errno.
#pragma once

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <optional>
#include <string_view>

#include "runtime/guards/file_tree.h"

namespace saber::guards {

inline int failWith(int error) {
  errno = error;
  return -1;
}

struct Path {
  std::string_view absolute;
  bool needsDirectory = false;  // it ends in a slash

  // Fails if the file is missing, or is not the directory that the path needs.
  File* find(FileKind kind = FileKind::Regular) const;
  File* findDirectory() const { return Path{absolute, true}.find(); }
};

// `directory` is a descriptor, as for openat.
std::optional<Path> readPath(const char* text, int directory = AT_FDCWD);

// Works like openat, but gives the stream no descriptor. `function` is reported if it is forbidden.
Stream* openStream(int directory, const char* text, int flags, mode_t permissions, std::string_view function);

// Fills in the result of stat.
int describeFile(const File& file, struct stat* status);

}  // namespace saber::guards
