// Gets a module out of clang, trying what might help when it fails.
#pragma once

#include <filesystem>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "core/hash.h"
#include "instrument/index/compilation.h"

namespace saber::instrument {

struct Compiled {
  std::string error;  // empty if it succeeded
  bool lacksHeader = false;
  std::vector<std::string> filesRead;  // absolute; the source too
  Words droppedFlags;
  Words flags;  // the portable ones among those that worked
};

// Safe to use from several threads.
class Clang {
public:
  // Throws InputError if clang is not installed.
  Clang();

  // Changes with clang, and with the environment variables that it searches.
  Hash identity() const { return identity_; }

  // Writes `bitcode`, and a file beside it.
  Compiled compile(Compilation compilation, const std::filesystem::path& bitcode);

private:
  class Attempts;

  bool isUnknown(const Argument& flag);
  void rememberUnknown(const Argument& flag);

  std::filesystem::path program_;
  Hash identity_ = 0;
  std::set<Words> unknownFlags_;  // so that only the first file pays for finding them
  std::mutex mutex_;
};

}  // namespace saber::instrument
