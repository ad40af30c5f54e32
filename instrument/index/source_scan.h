// What can be told of a source file without a preprocessor. All of it is a guess, which clang then tests.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/tokens.h"

namespace saber::instrument {

struct SourceScan {
  std::vector<Inclusion> inclusions;              // whatever conditions they are under
  std::vector<std::string> implementationMacros;  // STB_IMAGE_IMPLEMENTATION: a header's switch for its code
  bool hasFunctionBodies = false;
  bool looksLikeCxx = false;
};

SourceScan scanSource(std::string_view text);

}  // namespace saber::instrument
