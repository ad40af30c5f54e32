#include "report/sources.h"

#include <algorithm>
#include <map>

#include "host/files.h"
#include "host/paths.h"
#include "report/excerpt.h"
#include "store/sources.h"

namespace saber::report {
namespace {

namespace fs = std::filesystem;
std::vector<bool> namedByFindings(const Document& result) {
  std::vector<bool> named(result.functions.size());
  const auto add = [&](FunctionId function) { named[indexOf(function)] = true; };
  for (const auto* clones : {&result.clones, &result.nearTwins}) {
    for (const ShownClone& clone : *clones) {
      add(clone.subject);
      add(clone.candidate);
    }
  }
  for (const auto* findings : {&result.findings, &result.folded}) {
    for (const ShownFinding& finding : *findings) std::ranges::for_each(finding.summary.members, add);
  }
  for (const ShownGroup& group : result.groups) {
    for (const GroupMember& member : group.members) add(member.function);
  }
  for (const ClassMatch& match : result.classes) {
    for (const auto& pair : match.methods) std::ranges::for_each(pair, add);
  }
  for (const FeatureSite& site : result.sites) {
    for (const auto& pair : site.matches) std::ranges::for_each(pair, add);
  }
  for (const ShownSuspect& suspect : result.suspects) add(suspect.function);
  return named;
}

std::optional<fs::path> repositoryOf(fs::path folder) {
  for (std::error_code ignored; folder.has_relative_path(); folder = folder.parent_path()) {
    if (fs::exists(folder / ".git", ignored)) return folder;
  }
  return std::nullopt;
}

// The repository that saber runs in comes first, since a code base may be a submodule of it.
fs::path projectOf(const Document& result) {
  const fs::path here = fs::current_path();
  const auto holdsCode = [&](const fs::path& folder) {
    return std::ranges::any_of(result.codeBases, [&](const CodeBaseEntry& codeBase) {
      return host::isWithin(codeBase.root, folder);
    });
  };
  if (const auto repository = repositoryOf(here); repository && holdsCode(*repository)) return *repository;

  std::vector<fs::path> roots;
  for (const CodeBaseEntry& codeBase : result.codeBases) roots.emplace_back(codeBase.root);
  const fs::path common = host::commonFolder(roots);
  return repositoryOf(common).value_or(holdsCode(here) ? here : common);
}

Freshness freshnessOf(const Document& result, std::string_view path) {
  const auto copies = std::ranges::equal_range(
      result.files, path, {}, [](const SourceFile& file) { return std::string_view(file.path); });
  for (const SourceFile& file : copies) {
    if (file.freshness != Freshness::Current) return file.freshness;
  }
  return Freshness::Current;
}

}  // namespace

void addSources(Document& result, const store::Workspace& workspace) {
  result.project = projectOf(result);
  const std::vector<bool> named = namedByFindings(result);
  // Two code bases can hold one file as it was at different times.
  std::map<std::pair<std::string, std::string>, std::vector<FunctionEntry*>> shownIn;
  for (std::size_t index = 0; index < named.size(); ++index) {
    FunctionEntry& function = result.functions[index];
    std::vector<FunctionEntry*>& shown = shownIn[{function.path, function.codeBase}];
    if (named[index]) {
      shown.push_back(&function);
    } else {
      function.exhibit = {};
    }
  }

  result.files.clear();
  for (const auto& [place, functions] : shownIn) {
    const auto& [path, codeBase] = place;
    const std::optional<std::string> text = store::keptSource(workspace, codeBase, path);
    result.files.push_back(text ? SourceFile{path, host::digest(*text)}
                                : SourceFile{path, 0, Freshness::Absent});
    if (!text || functions.empty()) continue;
    const std::vector<std::string_view> lines = splitLines(*text);
    for (FunctionEntry* function : functions) {
      Excerpt excerpt = excerptOf(lines, function->line, function->endLine);
      function->exhibit.firstLine = excerpt.firstLine;
      function->exhibit.lines = std::move(excerpt.lines);
    }
  }
  checkFreshness(result);
}

void checkFreshness(Document& result) {
  for (SourceFile& file : result.files) {
    if (file.freshness == Freshness::Absent) continue;
    const std::optional<std::string> text = store::presentSource(file.path);
    file.freshness = !text                                ? Freshness::Deleted
                     : host::digest(*text) == file.digest ? Freshness::Current
                                                          : Freshness::Edited;
  }
}

std::vector<const SourceFile*> staleFiles(const Document& result) {
  std::vector<const SourceFile*> stale;
  for (const SourceFile& file : result.files) {
    if (file.freshness != Freshness::Current && (stale.empty() || stale.back()->path != file.path))
      stale.push_back(&file);
  }
  return stale;
}

std::string staleNote(const Document& result, std::string_view path) {
  const std::string name = projectPath(result, path);
  switch (freshnessOf(result, path)) {
    case Freshness::Edited:
      return name + " was edited after it was indexed, so its lines and findings may be stale";
    case Freshness::Deleted:
      return name + " was deleted or moved after it was indexed, so its findings are stale";
    case Freshness::Absent:
      return name + " was not there when it was indexed; the #line or the binary that names it may be stale";
    case Freshness::Current:
      break;
  }
  return {};
}

std::string projectPath(const Document& result, std::string_view path) {
  const std::string folder = result.project.ends_with('/') ? result.project : result.project + "/";
  const bool isInside = !result.project.empty() && path.starts_with(folder);
  return std::string(isInside ? path.substr(folder.size()) : path);
}

}  // namespace saber::report
