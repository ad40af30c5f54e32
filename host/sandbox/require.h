// Error checking for the system calls that set up the sandbox: a negative result becomes an exception.
#pragma once

#include <cerrno>
#include <system_error>

namespace saber::sandbox {

// Returns `result`, or throws std::system_error with the message `failure` and errno if it is negative.
inline int require(long result, const char* failure) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), failure);
  return static_cast<int>(result);
}

}  // namespace saber::sandbox
