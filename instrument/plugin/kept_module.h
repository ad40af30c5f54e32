// The format in which saber's clang plugin embeds ("keeps") a source file's LLVM bitcode in its object file,
// and the environment variables through which the compiler wrappers configure the plugin.
//
// The section is not loaded at run time. Linkers concatenate those of their inputs, so it holds any number of
//
//   KeptModuleHeader, the source's absolute path, the bitcode
//
// The path may go on with more fields, each after a zero byte, which `sourceSize` then counts too: the flags,
// and then the absolute path and the decimal host::digest of each file of the project that was compiled.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/hash.h"

namespace saber::instrument {

inline constexpr std::string_view kModuleSection = ".saber.modules";

// If it is set, the plugin removes debug information from the object once the module is kept.
inline constexpr const char* kStripDebugVariable = "SABER_STRIP_DEBUG";

// The flags needed to compile the source again, as in a response file. The plugin stores them with the
// module.
inline constexpr const char* kFlagsVariable = "SABER_UNIT_FLAGS";

// The folders of -isystem, each followed by a newline. Functions that are defined there are not the
// project's.
inline constexpr const char* kSystemFoldersVariable = "SABER_SYSTEM_FOLDERS";

// A file in which clang lists the headers that it includes, one on each line. The plugin reads and empties
// it.
inline constexpr const char* kHeaderListVariable = "SABER_HEADER_LIST";

// Whether an absolute path is in one of the folders that clang searches for headers by default.
constexpr bool isSystemPath(std::string_view path) {
  return path.starts_with("/usr/include/") || path.starts_with("/usr/lib/") ||
         path.starts_with("/usr/local/include/") || path.starts_with("/usr/bin/../lib/");
}

struct KeptModuleHeader {
  static constexpr std::array<char, 6> kMagic{'S', 'A', 'B', 'E', 'R', 'M'};
  static constexpr std::uint8_t kFormat = 1;

  std::array<char, 6> magic = kMagic;
  std::uint8_t format = kFormat;
  std::uint8_t hasDebugInfo = 0;
  Hash digest = 0;  // host::digest of the bitcode, and the `digest` of the Unit that it becomes
  std::uint32_t sourceSize = 0;
  std::uint32_t bitcodeSize = 0;
};

}  // namespace saber::instrument
