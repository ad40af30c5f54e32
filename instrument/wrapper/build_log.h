// The log through which saber's compiler wrappers (saber-cc and saber-c++) tell `saber build` what they did,
// such as which files they wrote. Each wrapper process appends to one shared file.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace saber::instrument {

inline constexpr const char* kBuildLogVariable = "SABER_BUILD_LOG";

enum class BuildEvent : char {
  RanConfigureCheck = 'p',
  Wrote = 'w',
  CompiledPlainly = 'c',  // since the source did not compile with the plugin
};

struct BuildLogEntry {
  BuildEvent event;
  std::string file;
  std::string reason;
};

// Does nothing outside `saber build`, and never fails the compilation.
void logBuildEvent(const BuildLogEntry& entry);

// Leaves out an entry that is still being written.
std::vector<BuildLogEntry> readBuildLog(const std::filesystem::path& log);

}  // namespace saber::instrument
