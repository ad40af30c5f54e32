// The folders in which one compilation finds its files. They let a path be named in a way that holds in every
// checkout.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "core/function_ref.h"
#include "core/serialize.h"
#include "instrument/index/compilation.h"

namespace saber::instrument {

struct PortablePath {
  std::uint32_t folder = 0;  // among the SearchFolders
  std::string name;          // relative to that folder
  // The longest name by which an #include may have reached it. The others are its last parts.
  std::string longestName;

  bool operator==(const PortablePath&) const = default;
  SABER_SERIALIZE(folder, name, longestName)
};

class SearchFolders {
public:
  explicit SearchFolders(const Compilation& compilation);

  // The compilation's flags and dialects, without the paths of those folders.
  const Words& flagsWithoutFolders() const { return flags_; }

  // A path in none of the folders is named from that of the source.
  PortablePath portable(const std::filesystem::path& path) const;
  std::filesystem::path local(const PortablePath& path) const;

  // A hash of the files' contents. It also covers every file that an #include could find instead of one of
  // them, so it changes when a new header hides an old one.
  Hash digestOfFiles(std::span<const PortablePath> files,
                     FunctionRef<Hash(const std::string&)> digestOf) const;

private:
  void addFlag(const Argument& flag);

  std::filesystem::path directory_;
  std::vector<std::filesystem::path> folders_;
  Words flags_;
};

}  // namespace saber::instrument
