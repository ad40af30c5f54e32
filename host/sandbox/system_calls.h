// The part of `saber-sandbox` that limits which system calls a command may make, using a seccomp filter.
#pragma once

#include <cstdint>

namespace saber::sandbox {

// Whether a process may use the network, Unix sockets and signals to reach others.
enum class Communication : std::uint8_t { Refused, Allowed };

// After this call, this process and its children can make only the system calls that change nothing outside
// them, or that `restrictWritesTo` controls. Any other fails with ENOSYS. Throws std::system_error.
void filterSystemCalls(Communication communication);

}  // namespace saber::sandbox
