// What a wrapper makes of its command line.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "instrument/index/flags/arguments.h"

namespace saber::instrument {

enum class Purpose : std::uint8_t {
  Probe,       // a build system is finding out what the compiler can do
  Other,       // it keeps no code: a question, preprocessing, output to a stream
  Precompile,  // a header, which must be compiled as the files that use it are
  Compile,     // C or C++, and perhaps link too
  Link,        // or assemble
};

struct Invocation {
  Purpose purpose = Purpose::Other;
  std::vector<std::filesystem::path> sources;  // absolute
  std::vector<std::filesystem::path> outputs;  // absolute
  bool wantsDebugInfo = false;
  Words capturingArguments;  // the user's, changed so that the plugin gets what it needs
};

Invocation classify(const Words& words, const std::filesystem::path& directory);

}  // namespace saber::instrument
