// File utilities: reading a whole file, replacing one atomically, hashing contents, and temporary folders. On
// failure they throw InputError with the path and the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "core/hash.h"

namespace saber::host {

std::string readFile(const std::filesystem::path& path);

enum class Access : std::uint8_t {
  Usual,      // a new file gets what the umask allows, and a replaced one keeps its mode
  OwnerOnly,  // as Usual, but without any access for the group or for others
};

// Creates missing parent folders. The file is replaced atomically: readers see either the old or the new
// contents.
void writeFile(const std::filesystem::path& path, std::string_view bytes, Access access = Access::Usual);

Hash digest(std::string_view bytes);

// Creates a folder in the system's temporary directory, and removes it with its contents on destruction.
class ScratchFolder {
public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

private:
  std::filesystem::path path_;
};

}  // namespace saber::host
