#include "analysis/function_lookup.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <set>

#include "core/error.h"
#include "core/function_ref.h"
#include "core/qualified_names.h"
#include "core/spelling.h"
#include "core/text.h"
#include "core/type_names.h"

namespace saber::analysis {
namespace {

constexpr std::size_t kNearestNames = 3;
constexpr std::size_t kShownCandidates = 20;
// Only this much of an unknown name is used to find the nearest names, since the time grows with its length
// times that of all other names.
constexpr std::size_t kLongestCompared = 200;
// A shorter prefix of an id could be a name, such as `add` or `facade`.
constexpr std::size_t kMinIdPrefix = 8;

using Functions = std::vector<FunctionId>;

Functions where(const Functions& functions, FunctionRef<bool(FunctionId)> holds) {
  Functions found;
  std::ranges::copy_if(functions, std::back_inserter(found), holds);
  return found;
}

// The functions that a name may mean, and the name without its `CODEBASE:`.
std::pair<Functions, std::string> scopeOf(const Program& program, std::string_view name) {
  const Functions all(program.functions().begin(), program.functions().end());
  for (const CodeBase& codeBase : program.codeBases()) {
    if (!name.starts_with(codeBase.name + ':')) continue;
    const std::string_view rest = name.substr(codeBase.name.size() + 1);
    const bool isLine = rest.find_first_not_of("0123456789") == std::string_view::npos;
    if (rest.starts_with(':') || isLine) continue;
    return {where(all, [&](FunctionId id) { return &program.codeBase(id) == &codeBase; }), std::string(rest)};
  }
  return {all, std::string(name)};
}

// The functions at `FILE:LINE`: those that start on the line, or else the innermost that contain it.
Functions atPlace(const Program& program, const Functions& scope, const std::string& place) {
  const std::size_t colon = place.rfind(':');
  if (colon == std::string::npos) return {};
  std::uint32_t line = 0;
  const char* end = place.data() + place.size();
  const auto parsed = std::from_chars(place.data() + colon + 1, end, line);
  if (parsed.ec != std::errc{} || parsed.ptr != end) return {};

  const std::string file = place.substr(0, colon);
  std::error_code ignored;
  const std::string absolute = std::filesystem::canonical(file, ignored);
  Functions inFile = where(scope, [&](FunctionId id) { return program.function(id).file == absolute; });
  if (inFile.empty()) {
    inFile =
        where(scope, [&](FunctionId id) { return ('/' + program.function(id).file).ends_with('/' + file); });
  }
  const Functions holding = where(inFile, [&](FunctionId id) {
    const Function& function = program.function(id);
    return function.line <= line && line <= std::max(function.line, function.endLine);
  });
  return where(holding, [&](FunctionId id) {
    const Function& outer = program.function(id);
    return std::ranges::none_of(holding, [&](FunctionId other) {
      return program.function(other).file == outer.file && program.function(other).line > outer.line;
    });
  });
}

// Tries the readings of a name from the strictest to the loosest, and stops at the first that matches.
Functions lookUp(const Program& program, const Functions& scope, const std::string& name) {
  Functions found = where(scope, [&](FunctionId id) { return program.function(id).name == name; });
  if (found.empty()) found = atPlace(program, scope, name);
  if (found.empty() && name.size() >= kMinIdPrefix)
    found = where(scope, [&](FunctionId id) { return toHex(program.key(id)).starts_with(name); });
  if (!found.empty()) return found;
  const std::string tail = "::" + name;
  return where(scope, [&](FunctionId id) {
    const std::string full = "::" + program.function(id).name;
    return full == name || full.ends_with(tail) || withoutTemplateArguments(full).ends_with(tail);
  });
}

// The glob may leave out namespaces and template arguments, and may stop at a class or a namespace.
bool matches(const std::string& glob, const std::string& name) {
  const auto fits = [](const std::string& pattern, const std::string& text) {
    return fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
  };
  const auto fitsForm = [&](const std::string& form) {
    return fits("*::" + glob, "::" + form) || fits("*::" + glob + "::*", "::" + form);
  };
  return fitsForm(name) || fitsForm(withoutTemplateArguments(name));
}

[[noreturn]] void refuse(const Program& program, const Functions& scope, std::string_view given,
                         std::string_view name) {
  name = name.substr(0, kLongestCompared);
  std::set<std::pair<std::size_t, std::string>> byDistance;
  for (const FunctionId id : scope) {
    const std::string& known = program.function(id).name;
    byDistance.emplace(std::min(editDistance(name, known), editDistance(lastPart(name), lastPart(known))),
                       known);
  }
  std::vector<std::string> nearest;
  for (const auto& [distance, known] : byDistance) {
    if (nearest.size() < kNearestNames) nearest.push_back(known);
  }
  const std::string hint = nearest.empty() ? "" : "the nearest names are " + join(nearest, ", ") + "; ";
  throw InputError(fmt::format("no function matches '{}'; {}`saber list` shows them all", given, hint));
}

}  // namespace

std::string shortFile(const Program& program, FunctionId id) {
  const std::string& file = program.function(id).file;
  std::string root = program.codeBase(id).root;
  if (!root.ends_with('/')) root += '/';
  return file.starts_with(root) ? file.substr(root.size()) : file;
}

FunctionId findFunction(const Program& program, std::string_view name) {
  const auto [scope, rest] = scopeOf(program, name);
  const Functions found = lookUp(program, scope, rest);
  if (found.empty()) refuse(program, scope, name, rest);
  if (found.size() == 1) return found[0];

  std::string message =
      fmt::format("'{}' is ambiguous; give the id, FILE:LINE or CODEBASE:name of one of these:", name);
  for (const FunctionId id : std::span(found).first(std::min(found.size(), kShownCandidates))) {
    const Function& function = program.function(id);
    message += fmt::format("\n  {}  {}:{}  {}:{}  {}", toHex(program.key(id)), program.codeBase(id).name,
                           function.name, shortFile(program, id), function.line,
                           withoutDefaultArguments(function.signature));
  }
  if (found.size() > kShownCandidates)
    message += fmt::format("\n  and {} more", found.size() - kShownCandidates);
  throw InputError(message);
}

std::vector<bool> selectSubjects(const Program& program, std::span<const std::string> patterns) {
  std::vector<bool> selected(program.functions().size(), patterns.empty());
  for (const std::string& pattern : patterns) {
    const std::pair<Functions, std::string> scoped = scopeOf(program, pattern);
    const Functions& scope = scoped.first;
    const std::string& glob = scoped.second;
    Functions found = where(scope, [&](FunctionId id) { return program.function(id).name == glob; });
    if (found.empty())
      found = where(scope, [&](FunctionId id) { return matches(glob, program.function(id).name); });
    if (found.empty()) found = lookUp(program, scope, glob);
    if (found.empty()) refuse(program, scope, pattern, glob);
    for (const FunctionId id : found) selected[indexOf(id)] = true;
  }
  return selected;
}

}  // namespace saber::analysis
