// The values that must stay out of all that saber stores: those of private variables, and the parts of
// command lines that look like secrets. The recorder uses this too, so it has no static constructor.
#pragma once

#include <bitset>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/image.h"
#include "core/secret_arguments.h"
#include "core/variables.h"

namespace saber {

// Stands in the place of a secret. In a command, `{secret:NAME}` stands for the value of a variable.
inline constexpr std::string_view kHiddenSecret = "{secret}";
inline constexpr std::string_view kHiddenVariableStart = "{secret:";

class Secrets {
public:
  // `directory` is the command's. A value that names a file, as seen from there, is no secret.
  Secrets(const Environment& environment, std::string directory);

  void addArguments(std::span<const std::string_view> arguments);
  // One that was found in another command line.
  void addValue(std::string_view value);
  // Those that came from arguments, and that no variable holds.
  std::vector<std::string> argumentValues() const;

  // Null if the image holds no secret. Otherwise the name of its variable, which is empty for an argument.
  const std::string* findIn(const Image& image) const;
  const std::string* findIn(std::string_view text) const;

  // These leave the first argument, which is the program, and give the same again for their own results.
  std::vector<std::string> hideInCommand(std::span<const std::string> arguments) const;
  // The arguments joined by spaces, which is how a whole program is named as a test.
  std::string hideInProgramName(std::span<const std::string_view> arguments) const;
  std::string hideInProgramName(std::string_view name) const;

  // For a name that is mostly from the source, where a value that is an ordinary word occurs only by chance.
  std::string hideInTestName(std::string_view name) const;

  // Whether a variable on the allow-list can be stored with this value.
  bool allowsStoring(std::string_view value) const;

private:
  struct Entry {
    std::string value;
    std::string variable;
    VariableKind kind;
  };
  struct Replacement {
    std::string_view text;  // points into the argument
    std::string_view variable;
  };

  void add(std::string_view value, std::string_view variable, VariableKind kind);
  void addPattern(std::string_view pattern, std::string_view variable);
  bool namesFile(std::string_view value) const;
  bool isWorthSearching(std::string_view value, VariableKind kind) const;
  bool isWorthHiding(const SecretPart& part) const;
  std::string_view variableWith(const SecretPart& part) const;
  std::vector<Replacement> replacementsIn(std::span<const std::string_view> arguments) const;
  static std::string replaced(std::string_view text, std::vector<Replacement> replacements);

  std::string directory_;
  Environment privateVariables_;
  std::vector<Entry> entries_;
  // What `findIn` looks for, and the variable that each is from: whole values, and pieces of the longer ones.
  std::map<std::string, std::string, std::less<>> patterns_;
  std::bitset<1U << 16U> patternStarts_;  // by a hash of the first bytes, so that most places need no look-up
};

}  // namespace saber
