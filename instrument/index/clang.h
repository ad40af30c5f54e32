// Runs clang to compile one source file to LLVM bitcode, for indexing. When that fails it tries again:
// without the flags that clang rejects, with more include folders, or with another language standard.
#pragma once

#include <filesystem>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "core/hash.h"
#include "instrument/index/compilation.h"
#include "instrument/index/templates/protocol.h"

namespace saber::instrument {

struct Compiled {
  std::string error;  // empty if it succeeded
  bool lacksHeader = false;
  // Absolute paths, including the source. After a failure it is empty unless those files alone are the cause.
  std::vector<std::string> filesRead;
  Words droppedFlags;
  Words flags;    // the flags that worked, as `portableFlags` returns them
  Words dialect;  // the one that worked
  std::vector<TemplateFunction> templates;
};

// Safe to use from several threads.
class Clang {
public:
  // Throws InputError if clang is not installed.
  Clang();

  // A hash for cache keys. It changes with the clang binary, and with the environment variables that add
  // include folders.
  Hash identity() const { return identity_; }

  // Writes `bitcode`, and a dependency file beside it.
  Compiled compile(Compilation compilation, const std::filesystem::path& bitcode);

private:
  class Attempts;

  bool isUnknown(const Argument& flag);
  void rememberUnknown(const Argument& flag);

  std::filesystem::path program_;
  Hash identity_ = 0;
  std::set<Words> unknownFlags_;  // remembered so that only the first file pays for finding them
  std::mutex mutex_;
};

}  // namespace saber::instrument
