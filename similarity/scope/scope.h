// Decides which functions are kept out of the results. They stay indexed, so those that call them still run.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/program.h"
#include "similarity/scope/rules.h"

namespace saber::scope {

// What was given to the indexer.
struct Sources {
  // For each code base, the absolute paths that the user named.
  std::map<std::string, std::vector<std::filesystem::path>> named;
  // Empty if it is not known.
  std::function<std::string(const CodeBase& codeBase, const std::string& file)> textOf;
};

struct Scope {
  std::vector<similarity::Exclusion> exclusions;  // for each function
  // The files that could not be indexed and that are not left out, each with its code base.
  std::vector<std::pair<const CodeBase*, const FailedFile*>> failedFiles;
  std::vector<std::string> warnings;
};

// `subjects` is as in Settings. Nothing hides a function that one spells out, or all that one matches. Throws
// InputError for one that matches nothing.
Scope scopeOf(const Program& program, const Sources& sources, const Rules& rules,
              std::span<const std::string> subjects);

}  // namespace saber::scope
