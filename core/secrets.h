// Finds and hides the values that saber must never store: those of private environment variables, and the
// parts of command lines that look like secrets. The recorder runs this code inside the user's programs, so
// it must have no static constructors.
#pragma once

#include <bitset>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/image.h"
#include "core/secret_arguments.h"
#include "core/variables.h"

namespace saber {

// The placeholder that replaces a secret. In a command, `{secret:NAME}` stands for the value of a variable.
inline constexpr std::string_view kHiddenSecret = "{secret}";
inline constexpr std::string_view kHiddenVariableStart = "{secret:";

class Secrets {
public:
  // `directory` is the command's working directory. A value that is the path of a file is not a secret.
  Secrets(const Environment& environment, std::string directory);

  void addArguments(std::span<const std::string_view> arguments);
  // Adds a secret that was found in another command line.
  void addValue(std::string_view value);
  // The secrets that came from arguments and are not the value of any variable.
  std::vector<std::string> argumentValues() const;

  // Null if the image holds no secret. Otherwise the name of its variable, which is empty for an argument.
  const std::string* findIn(const Image& image) const;
  const std::string* findIn(std::string_view text) const;

  // The next three functions replace secrets with placeholders. They do not change the first argument, which
  // is the program. Applying one to its own result changes nothing.
  std::vector<std::string> hideInCommand(std::span<const std::string> arguments) const;
  // Joins the arguments with spaces, which gives the test name of a program without a test framework.
  std::string hideInProgramName(std::span<const std::string_view> arguments) const;
  std::string hideInProgramName(std::string_view name) const;

  // A test's name comes mostly from the source code, so a secret that is an ordinary word is taken as a
  // coincidence and is not hidden.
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
  std::bitset<1U << 16U> patternStarts_;  // by a hash of the first bytes, to skip most look-ups
};

}  // namespace saber
