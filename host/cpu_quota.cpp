#include "host/cpu_quota.h"

#include <cstdint>
#include <fstream>

#include "host/mounts.h"
#include "host/paths.h"

namespace saber::host {
namespace {

namespace fs = std::filesystem;

// Returns this process's cgroup in the hierarchy that controls the CPU. `type` is "cgroup" or "cgroup2".
fs::path ownGroupIn(const std::string& type) {
  std::ifstream groups("/proc/self/cgroup");
  // Each line is ID:CONTROLLERS:PATH. Version 2 lists no controllers.
  for (std::string id, controllers, path; std::getline(groups, id, ':') &&
                                          std::getline(groups, controllers, ':') &&
                                          std::getline(groups, path);) {
    const bool listsCpu = (',' + controllers + ',').find(",cpu,") != std::string::npos;
    if (type == "cgroup2" ? controllers.empty() : listsCpu) return path;
  }
  return {};
}

std::optional<unsigned> quotaOf(const fs::path& group) {
  // No quota is written as "max" in version 2, and as -1 in version 1.
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<unsigned>((quota + period - 1) / period);
}

}  // namespace

std::optional<unsigned> cpuQuota() {
  std::optional<unsigned> least;
  for (const Mount& mount : mounts()) {
    if (mount.type != "cgroup" && mount.type != "cgroup2") continue;
    // A container sees only its own part of the hierarchy.
    for (fs::path group = ownGroupIn(mount.type); isWithin(group, mount.root); group = group.parent_path()) {
      const auto quota = quotaOf(mount.point / group.lexically_relative(mount.root));
      if (quota && (!least || *quota < *least)) least = quota;
      if (group == mount.root) break;
    }
  }
  return least;
}

}  // namespace saber::host
