// Each of these throws InputError, naming the path and the cause.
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
  OwnerOnly,  // the same without any access for the group or for others
};

// Makes missing folders. Readers see the old contents or the new, never a part.
void writeFile(const std::filesystem::path& path, std::string_view bytes, Access access = Access::Usual);

Hash digest(std::string_view bytes);

// A new folder in the system's temporary one, removed with all that it holds.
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
