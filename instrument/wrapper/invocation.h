// Analyses the command line of saber's compiler wrappers, saber-cc and saber-c++. It decides whether the call
// compiles, links or does something else, finds its sources and outputs, and adjusts the flags for saber's
// clang plugin.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "instrument/index/flags/arguments.h"

namespace saber::instrument {

enum class Purpose : std::uint8_t {
  ConfigureCheck,  // a build system is finding out what the compiler can do
  Other,           // it makes no object: a query, preprocessing, or output to a stream
  Precompile,      // a header, which must be compiled as the files that use it are
  Compile,         // compiles C or C++, and perhaps links too
  Link,            // links or assembles
};

struct Invocation {
  Purpose purpose = Purpose::Other;
  std::vector<std::filesystem::path> sources;  // absolute
  std::vector<std::filesystem::path> outputs;  // absolute
  bool wantsDebugInfo = false;
  bool linksCatch2 = false;
  Words capturingArguments;  // the user's, changed so that the plugin gets what it needs
};

Invocation classify(const Words& words, const std::filesystem::path& directory);

}  // namespace saber::instrument
