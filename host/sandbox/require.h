#pragma once

#include <cerrno>
#include <system_error>

namespace saber::sandbox {

// Passes on the result of a system call, or throws std::system_error with `failure` and errno.
inline int require(long result, const char* failure) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), failure);
  return static_cast<int>(result);
}

}  // namespace saber::sandbox
