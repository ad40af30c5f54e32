// The clones that a team has accepted, so that a gate trips only on others.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/program.h"
#include "similarity/result.h"

namespace saber::report {

// It holds no line, and any one of these may change without the function being lost.
struct KnownFunction {
  std::string codeBase;
  std::string file;
  std::string name;
  std::string signature;
  std::string code;  // its hash

  auto operator<=>(const KnownFunction&) const = default;
};

using DigestsByFile = std::map<std::string, std::vector<std::uint32_t>>;

struct Baseline {
  // Each is connected by groups and near twins, so that a copy may drift without becoming new.
  std::vector<std::vector<KnownFunction>> clones;
  // By file, a digest of each function that was searched. A search that is luckier than the last may pair two
  // of them, which is no fault of the change in hand.
  DigestsByFile searched;
  // By file, a digest of each function that could not be run, or of the file if it did not compile. A
  // baseline that an earlier release wrote does not have them.
  std::optional<DigestsByFile> unsearched;
};

// The code that a run was about.
struct SearchedCode {
  const Program& program;
  std::span<const FunctionId>
      outdated;  // sorted: the functions whose sources have changed since they were built
  std::span<const std::pair<const CodeBase*, const FailedFile*>> failedFiles;  // those that are not left out
};

// New or edited code that was not searched for clones.
struct Unchecked {
  std::string function;  // empty for a whole file
  std::string path;      // absolute
  std::uint32_t line = 0;
  std::string reason;
};

// `result` is that of the program, here and below.
Baseline baselineOf(const SearchedCode& code, const similarity::Result& result);

// Sets `isNew` on groups, near twins and their functions.
void markNew(const Baseline& baseline, const Program& program, similarity::Result& result);

std::vector<Unchecked> uncheckedCode(const Baseline& baseline, const SearchedCode& code,
                                     const similarity::Result& result);

// The same baseline always gives the same bytes.
std::string baselineJson(const Baseline& baseline);

// Throws InputError.
Baseline readBaseline(const std::filesystem::path& file);

}  // namespace saber::report
