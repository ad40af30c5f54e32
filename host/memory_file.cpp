#include "host/memory_file.h"

#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <system_error>

namespace saber::host {

Descriptor memoryFile(std::string_view contents) {
  Descriptor file(::memfd_create("saber", MFD_CLOEXEC));
  if (!file || ::pwrite(file.get(), contents.data(), contents.size(), 0) < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot make a file in memory");
  }
  return file;
}

off_t sizeOf(const Descriptor& file) {
  struct stat status{};
  return ::fstat(file.get(), &status) == 0 ? status.st_size : 0;
}

std::string startOf(const Descriptor& file, off_t most) {
  std::string bytes(std::min(sizeOf(file), most), '\0');
  bytes.resize(std::max<ssize_t>(0, ::pread(file.get(), bytes.data(), bytes.size(), 0)));
  return bytes;
}

}  // namespace saber::host
