#include "host/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <array>
#include <cstring>

#include "core/error.h"
#include "core/text.h"
#include "host/descriptor.h"
#include "host/limits.h"

namespace saber::host {
namespace {

[[noreturn]] void fail(std::string_view action, const std::filesystem::path& path, int error) {
  throw InputError(fmt::format("cannot {} {}: {}", action, path.string(), std::strerror(error)));
}

// Returns 0 on success, and errno on failure.
int writeWhole(const Descriptor& file, std::string_view bytes) {
  if (!file) return errno;
  while (!bytes.empty()) {
    const ssize_t written = ::write(file.get(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return errno;
    if (written > 0) bytes.remove_prefix(written);
  }
  return 0;
}

// Creates the file that will replace `target`. Users who cannot read the target can never read the new file.
Descriptor createReplacement(const std::filesystem::path& path, const std::filesystem::path& target,
                             Access access) {
  struct stat old{};
  const bool replaces = ::stat(target.c_str(), &old) == 0;
  const bool isOwnerOnly = access == Access::OwnerOnly;
  ::unlink(path.c_str());
  Descriptor file(
      ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces || isOwnerOnly ? 0600 : 0666));
  if (!file || !replaces) return file;

  mode_t mode = old.st_mode & (isOwnerOnly ? S_IRWXU : ACCESSPERMS);
  const bool keepsGroup =
      ::fchown(file.get(), old.st_uid, old.st_gid) == 0 || ::fchown(file.get(), -1, old.st_gid) == 0;
  if (!keepsGroup) mode &= ~S_IRWXG;
  ::fchmod(file.get(), mode);
  return file;
}

// Follows symbolic links. It stops at /proc, where a link such as that of /dev/stdout refers to an open file
// and not to a path.
std::filesystem::path throughLinks(std::filesystem::path path) {
  constexpr int kMostLinks = 40;  // as in the kernel
  std::error_code ignored;
  for (int links = 0; links < kMostLinks && std::filesystem::is_symlink(path, ignored); ++links) {
    const auto folder = std::filesystem::canonical(std::filesystem::absolute(path).parent_path());
    if (folder.native().starts_with("/proc/")) break;
    path = folder / std::filesystem::read_symlink(path);
  }
  return path;
}

}  // namespace

std::string SizeLimit::refusalOf(std::string_view name) const {
  return fmt::format("{} is larger than {} MiB, the limit for {}; {}", name, withCommas(mebibytes), input,
                     cure);
}

std::string readFile(const std::filesystem::path& path, const SizeLimit& limit) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (!file || ::fstat(file.get(), &status) != 0) fail("read", path, errno);
  const auto checkSize = [&](std::uint64_t size) {
    if (size > limit.bytes()) throw InputError(limit.refusalOf(path.native()));
  };
  checkSize(status.st_size);
  std::string bytes;
  bytes.reserve(status.st_size);
  std::array<char, 1 << 16> chunk;
  while (const ssize_t got = ::read(file.get(), chunk.data(), chunk.size())) {
    if (got < 0 && errno != EINTR) fail("read", path, errno);
    if (got < 0) continue;
    checkSize(bytes.size() + got);
    bytes.append(chunk.data(), got);
  }
  return bytes;
}

std::string readFile(const std::filesystem::path& path) {
  return readFile(path, {2048, "any file that saber reads", "check the path"});
}

void writeFile(const std::filesystem::path& path, std::string_view bytes, Access access) {
  std::error_code ignored;
  const std::filesystem::path target = throughLinks(path);
  const auto status = std::filesystem::symlink_status(target, ignored);
  // Renaming would replace a device, a pipe or a descriptor's link with a plain file.
  if (std::filesystem::exists(status) && !std::filesystem::is_regular_file(status)) {
    const Descriptor file(::open(path.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC));
    if (const int error = writeWhole(file, bytes)) fail("write", path, error);
    return;
  }
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), ignored);
  const std::filesystem::path partial = fmt::format("{}.{}.partial", target.string(), ::gettid());
  int error = writeWhole(createReplacement(partial, target, access), bytes);
  if (error == 0 && ::rename(partial.c_str(), target.c_str()) != 0) error = errno;
  if (error == 0) return;
  ::unlink(partial.c_str());
  fail("write", path, error);
}

Hash digest(std::string_view bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

ScratchFolder::ScratchFolder() {
  const char* parent = std::getenv("TMPDIR");
  std::string name = fmt::format("{}/saber-XXXXXX", parent && *parent ? parent : "/tmp");
  if (!::mkdtemp(name.data())) fail("make", name, errno);
  path_ = std::filesystem::canonical(name);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace saber::host
