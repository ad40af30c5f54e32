// A baseline is a file that lists the clones that a team has accepted, so that `--fail-on-new` fails a CI job
// only on new ones. This header makes, reads and writes baselines, and compares a result with one.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/program.h"
#include "report/document.h"

namespace saber::report {

// Identifies a function across edits. It has no line number, and the function is still recognised if any one
// of these members changes.
struct KnownFunction {
  std::string codeBase;
  std::string file;
  std::string name;
  std::string signature;
  std::string code;  // a hash of its code

  auto operator<=>(const KnownFunction&) const = default;
};

using DigestsByFile = std::map<std::string, std::vector<std::uint32_t>>;

struct Baseline {
  // Each set is connected by groups and near twins, so that an accepted copy may drift without becoming new.
  // A function that a library finding names is in a set too, if need be alone.
  std::vector<std::vector<KnownFunction>> clones;
  // By file, a digest of each function that was searched. A later search may find that two of these unchanged
  // functions are clones, which must not be blamed on the change under review.
  DigestsByFile searched;
  // By file, a digest of each function that could not be run, or of the file if it did not compile. A
  // baseline that an earlier release wrote does not have them.
  std::optional<DigestsByFile> unsearched;
};

// The code that a run was about.
struct SearchedCode {
  const Program& program;
  // The functions whose sources have changed since they were built, sorted.
  std::span<const FunctionId> outdated;
  std::span<const std::pair<const CodeBase*, const FailedFile*>> failedFiles;  // those that are not left out
};

// New or edited code that was not searched for clones.
struct Unchecked {
  std::string function;  // empty for a whole file
  std::string path;      // absolute
  std::uint32_t line = 0;
  std::string reason;
};

// Here and below, `result` must have been made from the same program.
Baseline baselineOf(const SearchedCode& code, const Document& result);

// Sets `isNew` on findings, groups, near twins and their functions. `asCompiledThen` is the program as the
// release that wrote the baseline would compile it.
void markNew(const Baseline& baseline, const Program& program, const Program& asCompiledThen,
             Document& result);

std::vector<Unchecked> uncheckedCode(const Baseline& baseline, const SearchedCode& code,
                                     const Document& result);

// The same baseline always gives the same bytes.
std::string baselineJson(const Baseline& baseline);

// Throws InputError.
Baseline readBaseline(const std::filesystem::path& file);

}  // namespace saber::report
