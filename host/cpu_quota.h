// Reads the CPU limit that Linux cgroups put on this process, for example in a container, so that saber does
// not start more parallel jobs than it may run.
#pragma once

#include <optional>

namespace saber::host {

// Returns the CPU time that this process's cgroup and its ancestors allow, in cores, rounded up. Supports
// cgroups of version 1 and 2. Returns nothing if there is no quota.
std::optional<unsigned> cpuQuota();

}  // namespace saber::host
