// Describes how to compile one source file for indexing: its flags, and the languages and standards to try if
// they are not known.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "core/hash.h"
#include "instrument/index/flags/arguments.h"

namespace saber::instrument {

// The templates to instantiate at the end of a file, although it does not use them.
struct TemplateRequest {
  std::vector<Hash> ids;  // of TemplateFunctions
  Hash positions = 0;  // a hash of their places in the file's list, which unlike the ids depends on no path
  bool usesLibrary = true;  // whether std::string and std::vector are among the arguments to try
};

struct Compilation {
  std::filesystem::path source;  // absolute
  std::filesystem::path directory;
  std::vector<Argument> flags;
  // Alternative sets of flags. Each names the language, and may choose a standard. The first that compiles is
  // used.
  std::vector<Words> dialects;
  // Added only if a header is not found without them.
  Words spareIncludeFlags;
  TemplateRequest templates;
};

// Returns the arguments that affect what the source means.
std::vector<Argument> meaningfulFlags(const std::vector<Argument>& arguments);

// Returns the flags that select only the language, and leave the standard to the other flags.
Words statedDialect(Language language);

// The standards worth trying for code that came without one, likeliest first.
std::vector<Words> likelyDialects(Language language);

// The language that -x gives among these arguments, if it does.
std::optional<Language> statedLanguage(const std::vector<Argument>& arguments);

// Whether this -std= flag names a standard of that language.
bool isStandardOf(const Argument& standard, Language language);

}  // namespace saber::instrument
