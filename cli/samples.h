// Finds and reads the sample files that the user names. Their contents seed the text that saber gives to the
// program's entry points.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/scope/glob.h"

namespace saber::cli {

struct Samples {
  std::vector<std::string> contents;  // the smallest first
  std::vector<std::string> warnings;  // about the files that a limit has left out
};

// Each pattern is a file, a folder or a glob, relative to its base. Throws InputError for one that matches no
// file.
Samples readSamples(std::span<const scope::Glob> patterns);

// Throws as `readSamples` does for a pattern. Call it early, so that long work is not wasted.
void checkSamples(std::span<const scope::Glob> patterns);

}  // namespace saber::cli
