// How to compile one file.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "instrument/index/flags/arguments.h"

namespace saber::instrument {

struct Compilation {
  std::filesystem::path source;  // absolute
  std::filesystem::path directory;
  std::vector<Argument> flags;
  // Each names the language, and may choose a standard. The first that compiles is taken.
  std::vector<Words> dialects;
  // Added only if a header is not found without them.
  Words spareIncludeFlags;
};

// Those that bear on what the source means.
std::vector<Argument> meaningfulFlags(const std::vector<Argument>& arguments);

// The language as `flags` leave it.
Words statedDialect(Language language);

// The standards worth trying for code that came without one, likeliest first.
std::vector<Words> likelyDialects(Language language);

// The language that -x gives among these arguments, if it does.
std::optional<Language> statedLanguage(const std::vector<Argument>& arguments);

// Whether this -std= is one of that language's.
bool isStandardOf(const Argument& standard, Language language);

}  // namespace saber::instrument
