#include "host/sandbox/landlock.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <cstdint>

#include "host/descriptor.h"
#include "host/sandbox/require.h"

namespace saber::sandbox {
namespace {

constexpr const char* kFailure = "cannot apply Landlock's rules";

constexpr std::uint64_t kChangeFiles = LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                                       LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_DIR |
                                       LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_SOCK |
                                       LANDLOCK_ACCESS_FS_MAKE_FIFO | LANDLOCK_ACCESS_FS_MAKE_SYM;
// Creating device files is allowed nowhere, since one could give access to a whole disk.
constexpr std::uint64_t kMakeDevices = LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK;

void allow(const host::Descriptor& rules, const std::filesystem::path& path, std::uint64_t access) {
  const host::Descriptor place(require(::open(path.c_str(), O_PATH | O_CLOEXEC), kFailure));
  const landlock_path_beneath_attr rule{.allowed_access = access, .parent_fd = place.get()};
  require(::syscall(SYS_landlock_add_rule, rules.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0), kFailure);
}

}  // namespace

void restrictWritesTo(const std::vector<std::filesystem::path>& folders) {
  const int version =
      require(::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION),
              "Landlock is not available");
  // Landlock's version 1 never lets a file move to another folder.
  const std::uint64_t changes = kChangeFiles | (version >= 2 ? LANDLOCK_ACCESS_FS_REFER : 0);
  const landlock_ruleset_attr handled{.handled_access_fs = changes | kMakeDevices};
  const host::Descriptor rules(
      require(::syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0), kFailure));
  for (const std::filesystem::path& folder : folders) allow(rules, folder, changes);
  for (const char* device : {"/dev/null", "/dev/zero", "/dev/full"}) {
    if (std::filesystem::exists(device)) allow(rules, device, LANDLOCK_ACCESS_FS_WRITE_FILE);
  }
  require(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), kFailure);
  require(::syscall(SYS_landlock_restrict_self, rules.get(), 0), kFailure);
}

}  // namespace saber::sandbox
