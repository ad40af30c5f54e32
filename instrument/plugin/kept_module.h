// How the plugin keeps a module in its object file. The section is not loaded at run time, and linkers join
// those of their inputs, so it holds any number of
//
//   KeptModuleHeader, the source's absolute path, the bitcode
//
// The path may go on with a zero byte and the flags, which `sourceSize` then counts too.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/hash.h"

namespace saber::instrument {

inline constexpr std::string_view kModuleSection = ".saber.modules";

// If it is set, the plugin removes debug information from the object once the module is kept.
inline constexpr const char* kStripDebugVariable = "SABER_STRIP_DEBUG";

// The portable flags of the compilation, as in a response file. The plugin keeps them with the module.
inline constexpr const char* kFlagsVariable = "SABER_UNIT_FLAGS";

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
