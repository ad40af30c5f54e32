// Reads a file with an upper limit on its size, so that a huge or endless input gives a clear error. Each
// limit is defined beside the code that reads that kind of file, and docs/limits.md lists them all.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace saber::host {

struct SizeLimit {
  std::uint64_t mebibytes;
  std::string_view input;  // the kind of file, for the error message: "a config"
  std::string_view cure;

  constexpr std::uint64_t bytes() const { return mebibytes << 20U; }
  // Returns the error message: "NAME is larger than 1 MiB, the limit for a config; CURE".
  std::string refusalOf(std::string_view name) const;
};

// The limit for all code that reads C and C++ sources as text.
inline constexpr SizeLimit kSourceLimit{256, "a source file", "move its data into a file that it includes"};

// Throws InputError if the file is too large: at once for a regular file, and on reaching the limit for a
// pipe or a device.
std::string readFile(const std::filesystem::path& path, const SizeLimit& limit);

}  // namespace saber::host
