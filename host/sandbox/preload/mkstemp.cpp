// This library is preloaded into a command that may not write to /tmp. GoogleTest creates a file there,
// whatever TMPDIR says, to capture a stream or to run a death test. This mkstemp creates the file in TMPDIR
// instead.
#include <fcntl.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>

namespace {

constexpr std::string_view kFolder = "/tmp/";
constexpr std::string_view kRandomPart = "XXXXXX";

// The new name must have the same length as the caller's. So it refers to TMPDIR through a short
// /proc/self/fd path, and is padded.
void moveToTemporaryFolder(char* name) {
  static const int kDescriptor = [] {
    const char* folder = std::getenv("TMPDIR");
    return folder != nullptr ? ::open(folder, O_PATH | O_DIRECTORY) : -1;
  }();
  char prefix[32];
  const std::size_t prefixSize = std::snprintf(prefix, sizeof prefix, "/proc/self/fd/%d/", kDescriptor);
  const std::size_t size = std::strlen(name);
  if (kDescriptor < 0 || size < prefixSize + kRandomPart.size()) return;
  std::memset(name, '_', size - kRandomPart.size());
  std::memcpy(name, prefix, prefixSize);
}

}  // namespace

extern "C" int mkstemp(char* name) {
  const std::string_view path = name;
  if (path.starts_with(kFolder) && path.find('/', kFolder.size()) == std::string_view::npos)
    moveToTemporaryFolder(name);
  return ::mkostemp(name, 0);
}

extern "C" int mkstemp64(char* name) {
  return mkstemp(name);
}
