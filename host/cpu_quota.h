#pragma once

#include <optional>

namespace saber::host {

// The processor time that this process's cgroup and its ancestors allow, in cores, rounded up. It reads
// cgroups of version 1 and 2. Nothing if there is no quota.
std::optional<unsigned> cpuQuota();

}  // namespace saber::host
