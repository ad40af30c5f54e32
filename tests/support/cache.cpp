#include "tests/support/cache.h"

#include <fcntl.h>
#include <sys/file.h>

#include <cstdlib>
#include <stdexcept>

#include "host/descriptor.h"
#include "host/files.h"

namespace saber::testing {

std::string cached(const std::string& name, FunctionRef<std::string()> compute) {
  const char* folder = std::getenv("SABER_TEST_CACHE");
  if (folder == nullptr) return compute();
  const std::filesystem::path file = std::filesystem::path(folder) / name;
  std::filesystem::create_directories(file.parent_path());
  const host::Descriptor lock(::open((file.string() + ".lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600));
  if (::flock(lock.get(), LOCK_EX) != 0) throw std::runtime_error("cannot lock " + file.string());
  if (!std::filesystem::exists(file)) host::writeFile(file, compute());
  return host::readFile(file);
}

}  // namespace saber::testing
