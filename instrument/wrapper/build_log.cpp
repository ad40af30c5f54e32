#include "instrument/wrapper/build_log.h"

#include <fcntl.h>

#include <cstdlib>

#include "host/descriptor.h"
#include "host/files.h"

namespace saber::instrument {

void logBuildEvent(const BuildLogEntry& entry) {
  const char* path = std::getenv(kBuildLogVariable);
  if (!path) return;
  const host::Descriptor log(open(path, O_WRONLY | O_APPEND | O_CLOEXEC));
  // One write, so that the entries of a parallel build do not mix.
  const std::string bytes = static_cast<char>(entry.event) + entry.file + '\0' + entry.reason.c_str() + '\0';
  if (log) std::ignore = write(log.get(), bytes.data(), bytes.size());
}

std::vector<BuildLogEntry> readBuildLog(const std::filesystem::path& log) {
  std::vector<BuildLogEntry> entries;
  const std::string bytes = host::readFile(log);
  for (std::size_t start = 0;;) {
    const std::size_t middle = bytes.find('\0', start + 1);
    const std::size_t end = middle == std::string::npos ? middle : bytes.find('\0', middle + 1);
    if (end == std::string::npos) return entries;
    entries.push_back({static_cast<BuildEvent>(bytes[start]), &bytes[start + 1], &bytes[middle + 1]});
    start = end + 1;
  }
}

}  // namespace saber::instrument
