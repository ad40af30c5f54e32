// Parses a gcc or clang command line and classifies each argument by its role: input, output, language, debug
// option and so on. saber uses this to keep the flags that affect what the source means when it compiles the
// file itself. Also tells a file's language from its extension.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "instrument/index/flags/words.h"

namespace saber::instrument {

enum class Role : std::uint8_t {
  Input,
  Output,           // -o
  InputLanguage,    // -x
  Standard,         // -std=
  CompileOnly,      // -c
  NoObject,         // the compiler makes something else, or only answers a question
  ForcedInclude,    // -include
  ForPreprocessor,  // -Wp, or -Xpreprocessor, which wrap other options
  EndOfOptions,     // `--`
  DebugLevel,       // turns debug information on or off, or needs it
  DebugDetail,      // would remove debug information that saber needs
  FilePrefixMap,    // rewrites the paths in both debug information and __FILE__
  Incidental,       // has no bearing on what the source means: warnings, optimisation, linking, side files
  Meaningful,       // everything else
};

struct Argument {
  Role role = Role::Meaningful;
  Words words;         // the flag, and its values if they are separate
  std::string value;   // the path of an input, or a flag's value, whether joined or separate
  std::string option;  // its usual spelling, without the value: "-D" for `--define-macro X`
};

// `words` does not start with the compiler's name.
std::vector<Argument> parseArguments(const Words& words);

// Replaces `-Wp,-DX,-MD,a.d` by `-DX`: the options inside that bear on what the source means.
std::vector<Argument> withPreprocessorOptionsUnwrapped(std::vector<Argument> arguments);

enum class Language : std::uint8_t { C, Cxx };

// Nothing for a file that is not a C or C++ source, such as a header.
std::optional<Language> languageOfSource(const std::filesystem::path& file);
bool isHeader(const std::filesystem::path& file);
// Returns nothing if this value of -x is neither C nor C++.
std::optional<Language> languageNamed(std::string_view name);

inline constexpr const char* kClang = "clang-19";
inline constexpr const char* kClangCxx = "clang++-19";

// Returns the flags that make clang emit a module that is unoptimised but can be optimised later, with
// complete debug information for types. They must come last.
Words captureFlags();

}  // namespace saber::instrument
