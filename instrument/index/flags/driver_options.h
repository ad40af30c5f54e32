// Parses one compiler option with Clang's own option table, which knows every spelling of each option and how
// many values it takes.
#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace saber::instrument {

// One option as Clang's driver reads it.
struct DriverOption {
  std::string name;           // the usual spelling: "-D" for `--define-macro X`. The whole word if unknown.
  std::string value;          // the first value, whether joined or separate
  std::size_t wordCount = 1;  // exceeds the words that were given if a value is missing
};

// Reads the option that `words` starts with. The first word must start with a dash.
DriverOption readDriverOption(std::span<const std::string> words);

}  // namespace saber::instrument
