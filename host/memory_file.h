// A file in memory, for a child's stream. Unlike a pipe it cannot fill up, and nobody waits for a child's
// child to close it.
#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>

#include "host/descriptor.h"

namespace saber::host {

// Throws std::system_error.
Descriptor memoryFile(std::string_view contents = {});

// Neither moves the offset, which the child shares.
off_t sizeOf(const Descriptor& file);
std::string startOf(const Descriptor& file, off_t most);

}  // namespace saber::host
