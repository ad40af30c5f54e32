// Each of these throws InputError, naming the path and the cause.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/hash.h"

namespace saber::host {

std::string readFile(const std::filesystem::path& path);

// Makes missing folders. Readers see the old contents or the new, never a part.
void writeFile(const std::filesystem::path& path, std::string_view bytes);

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
