// Parses clang's error messages after a failed compilation, so that the indexer can decide how to retry: is a
// header missing, is a flag rejected, or is the source itself wrong?
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "instrument/index/flags/arguments.h"

namespace saber::instrument {

class Diagnostics {
public:
  // The flags that make clang print what this class reads.
  static Words flags();

  explicit Diagnostics(std::string_view printed);

  std::size_t errorCount() const { return errors_.size(); }
  // "a.c:3:1: error: unknown type name 'foo'"
  const std::string& firstError() const { return errors_.front().text; }

  bool lacksHeader() const;
  // The names that clang did not know. Relative paths in the messages start at `directory`.
  Words undeclaredNames(const std::filesystem::path& directory) const;
  // False if clang understood the source, and then crashed or could not generate code.
  bool blamesSource() const;
  bool rejects(const Argument& flag) const;
  // Whether clang does not know the flag at all, and so rejects it for every file.
  bool doesNotKnow(const Argument& flag) const;

private:
  struct Error {
    std::string text;
    std::string category;
    bool hasPlace = false;
  };

  std::vector<Error> errors_;  // never empty
};

}  // namespace saber::instrument
