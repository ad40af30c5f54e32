// Decides which functions are left out of the search for clones: those in test, generated or vendored code,
// in files that a glob excludes, or marked `saber: ignore`. They stay indexed, so their callers can still
// run.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "analysis/scope/rules.h"
#include "core/program.h"

namespace saber::scope {

// What was given to the indexer.
struct Sources {
  // For each code base, the absolute paths that the user named.
  std::map<std::string, std::vector<std::filesystem::path>> named;
  similarity::TextOf textOf;
};

struct Scope {
  std::vector<analysis::Exclusion> exclusions;  // for each function
  // The files that could not be indexed and that are not left out, each with its code base.
  std::vector<std::pair<const CodeBase*, const FailedFile*>> failedFiles;
  std::vector<std::string> warnings;
};

// `subjects` holds the patterns of `--subject`. A function that one names exactly is not left out. If all the
// functions that a glob matches would be left out, they are all kept. Throws InputError for a pattern that
// matches nothing.
Scope scopeOf(const Program& program, const Sources& sources, const Rules& rules,
              std::span<const std::string> subjects);

// For two revisions of one project. They share their files, so no function is left out as a repeat.
Scope scopeOfRevisions(const Program& program, const similarity::TextOf& textOf, const Rules& rules);

}  // namespace saber::scope
