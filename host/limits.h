// Limits on the size of what saber reads. Each stands beside its reader, and docs/limits.md lists them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace saber::host {

struct SizeLimit {
  std::uint64_t mebibytes;
  std::string_view input;  // "a config"
  std::string_view cure;

  constexpr std::uint64_t bytes() const { return mebibytes << 20U; }
  // "NAME is larger than 1 MiB, the limit for a config; CURE".
  std::string refusalOf(std::string_view name) const;
};

// For all that reads C and C++ as text.
inline constexpr SizeLimit kSourceLimit{256, "a source file", "move its data into a file that it includes"};

// Throws InputError: at once for a plain file that is too large, and at the limit for a pipe or a device.
std::string readFile(const std::filesystem::path& path, const SizeLimit& limit);

}  // namespace saber::host
