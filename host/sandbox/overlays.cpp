#include "host/sandbox/overlays.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <tuple>

#include "host/descriptor.h"
#include "host/mounts.h"
#include "host/paths.h"
#include "host/sandbox/require.h"

namespace saber::sandbox {
namespace {

namespace fs = std::filesystem;

enum class Privilege : std::uint8_t { Administrator, UserNamespace };

// A folder that is created in the overlay's upper layer in advance. In a user namespace, overlayfs cannot
// copy up a folder of another owner, and so could change nothing below it.
struct PreparedFolder {
  fs::path path;  // relative to the overlay
  mode_t mode = 0;
};

// The key is the folder that the overlay covers. Parents come before their children.
using Overlays = std::map<fs::path, std::vector<PreparedFolder>>;

// The copy of a folder belongs to the user, so its owner's bits must give the access that the user has now.
mode_t modeForCopyOf(const fs::path& folder) {
  struct stat status{};
  mode_t mode = ::stat(folder.c_str(), &status) == 0 ? status.st_mode & ALLPERMS & ~S_IRWXU : 0;
  for (const auto& [access, bit] : {std::pair(R_OK, S_IRUSR), {W_OK, S_IWUSR}, {X_OK, S_IXUSR}}) {
    if (::access(folder.c_str(), access) == 0) mode |= bit;
  }
  return mode;
}

// An overlay would hide the mounts below its folder, and a user namespace refuses it for that reason.
bool hasMountBelow(const fs::path& folder, const std::vector<host::Mount>& mounts) {
  return std::ranges::any_of(mounts, [&](const host::Mount& mount) {
    return mount.point != folder && host::isWithin(mount.point, folder);
  });
}

void addOverlayFor(const fs::path& place, const std::vector<host::Mount>& mounts, Overlays& overlays) {
  if (hasMountBelow(place, mounts)) {
    // The kernel's own file systems are mounted below these.
    if (place == "/" || place == "/dev") return;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(place, ignored)) {
      if (!entry.is_symlink(ignored) && entry.is_directory(ignored))
        addOverlayFor(entry.path(), mounts, overlays);
    }
    return;
  }
  fs::path top = place;
  while (top.has_relative_path() && !hasMountBelow(top.parent_path(), mounts)) top = top.parent_path();
  std::vector<PreparedFolder>& folders = overlays[top];
  fs::path step;
  folders.push_back({step, modeForCopyOf(top)});
  if (place == top) return;
  for (const fs::path& name : place.lexically_relative(top)) {
    step /= name;
    folders.push_back({step, modeForCopyOf(top / step)});
  }
}

void writeSetting(const char* file, const std::string& text) {
  constexpr const char* kFailure = "cannot set up a user namespace";
  const host::Descriptor setting(require(::open(file, O_WRONLY | O_CLOEXEC), kFailure));
  require(::write(setting.get(), text.data(), text.size()), kFailure);
}

// The user keeps the same uid and gid. Root needs no user namespace, and would lose access to other users'
// files in one.
Privilege enterMountNamespace() {
  if (::unshare(CLONE_NEWNS) == 0) return Privilege::Administrator;
  const uid_t user = ::geteuid();
  const gid_t group = ::getegid();
  require(::unshare(CLONE_NEWUSER | CLONE_NEWNS), "user namespaces are not available");
  writeSetting("/proc/self/setgroups", "deny");
  writeSetting("/proc/self/uid_map", fmt::format("{0} {0} 1", user));
  writeSetting("/proc/self/gid_map", fmt::format("{0} {0} 1", group));
  return Privilege::UserNamespace;
}

// Creates the layers by relative paths in the working directory, because an earlier overlay may have covered
// its absolute path. Sets errno if it fails.
bool mountOverlay(const fs::path& top, const std::vector<PreparedFolder>& folders, std::size_t number,
                  Privilege privilege) {
  const fs::path upper = fmt::format("upper-{}", number);
  const fs::path work = fmt::format("work-{}", number);
  fs::create_directory(work);
  for (const PreparedFolder& folder : folders) fs::create_directory(upper / folder.path);
  for (const PreparedFolder& folder : folders) ::chmod((upper / folder.path).c_str(), folder.mode);
  // The lower layer is named by a descriptor, since a comma or a colon in a path would end the option.
  const host::Descriptor lower(::open(top.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
  // With `volatile`, overlayfs never syncs to the disk.
  const std::string options =
      fmt::format("lowerdir=/proc/self/fd/{},upperdir={},workdir={},volatile,{}", lower.get(), upper.string(),
                  work.string(), privilege == Privilege::UserNamespace ? "userxattr" : "redirect_dir=on");
  return ::mount("overlay", top.c_str(), "overlay", 0, options.c_str()) == 0;
}

// Returns the folders that were covered.
std::vector<fs::path> mountEach(const Overlays& overlays, const fs::path& storage, Privilege privilege) {
  fs::current_path(storage);
  std::vector<fs::path> covered;
  std::size_t number = 0;
  for (const auto& [top, folders] : overlays) {
    if (mountOverlay(top, folders, number++, privilege)) covered.push_back(top);
  }
  return covered;
}

void changeMount(const fs::path& point, unsigned flags, mount_attr change) {
  require(::mount_setattr(AT_FDCWD, point.c_str(), flags, &change, sizeof change),
          "cannot change the mounts of a namespace");
}

}  // namespace

void mountOverlays(const OverlaySetup& setup) {
  // Choose the overlays first, since a user namespace gives this process more access than the command will
  // have.
  const std::vector<host::Mount> mounts = host::mounts();
  Overlays overlays;
  for (const fs::path& place : setup.places) addOverlayFor(place, mounts, overlays);

  const Privilege privilege = enterMountNamespace();
  changeMount("/", AT_RECURSIVE, {.propagation = MS_PRIVATE});
  const host::Descriptor writable(
      require(::open_tree(AT_FDCWD, setup.writable.c_str(), OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC),
              "cannot copy a mount"));

  std::vector<fs::path> covered = mountEach(overlays, setup.storage, privilege);
  if (covered.empty()) {
    // NFS and a container's own overlay cannot hold an upper layer, so fall back on tmpfs. It is only the
    // second choice because, before Linux 6.6, an unprivileged command could not remove a folder there and
    // create it again.
    require(::mount("tmpfs", setup.storage.c_str(), "tmpfs", 0, "mode=700"), "cannot mount a tmpfs");
    covered = mountEach(overlays, setup.storage, privilege);
  }
  require(covered.empty() ? -1 : 0, "overlayfs is not available");

  changeMount("/", AT_RECURSIVE, {.attr_set = MOUNT_ATTR_RDONLY});
  for (const fs::path& top : covered) changeMount(top, 0, {.attr_clr = MOUNT_ATTR_RDONLY});
  // Keep /proc writable, because a process changes its own settings there. This fails, harmlessly, if /proc
  // was already read-only.
  mount_attr writeAgain{.attr_clr = MOUNT_ATTR_RDONLY};
  std::ignore = ::mount_setattr(AT_FDCWD, "/proc", 0, &writeAgain, sizeof writeAgain);
  require(::move_mount(writable.get(), "", AT_FDCWD, setup.writable.c_str(), MOVE_MOUNT_F_EMPTY_PATH),
          "cannot attach a mount");
}

}  // namespace saber::sandbox
