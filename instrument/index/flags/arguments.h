// What saber knows of the arguments of gcc and clang.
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
  DebugDetail,      // would take from debug information something that saber needs
  FilePrefixMap,    // rewrites the paths in both debug information and __FILE__
  Incidental,       // has no bearing on what the source means: warnings, optimisation, linking, side files
  Meaningful,       // everything else
};

struct Argument {
  Role role = Role::Meaningful;
  Words words;         // the flag, and its values if they are separate
  std::string value;   // of an input, or of a flag that takes one, joined or not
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
// Nothing if this value of -x names neither.
std::optional<Language> languageNamed(std::string_view name);

inline constexpr const char* kClang = "clang-19";
inline constexpr const char* kClangCxx = "clang++-19";

// What makes clang give a module that is unoptimised but can be optimised later, with whole types. They go
// last.
Words captureFlags();

}  // namespace saber::instrument
