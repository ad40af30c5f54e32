// Anonymous in-memory files (memfd), used as the stdin, stdout and stderr of child processes. Unlike a pipe,
// such a file cannot fill up and block the child, and the reader need not wait for the child's own children
// to close it.
#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

#include "host/descriptor.h"

namespace saber::host {

// Throws std::system_error.
Descriptor memoryFile(std::string_view contents = {});

// These return the file's size, and up to `most` bytes from its start. Neither moves the file offset, which
// is shared with the child.
off_t sizeOf(const Descriptor& file);
std::string startOf(const Descriptor& file, off_t most);

}  // namespace saber::host
