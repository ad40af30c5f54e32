#include "analysis/scope/scope.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/function_lookup.h"
#include "analysis/scope/kinds.h"
#include "analysis/scope/silence.h"
#include "core/function_ref.h"
#include "similarity/source_place.h"

namespace saber::scope {
namespace {

namespace fs = std::filesystem;

struct File {
  fs::path path;
  const CodeBase* codeBase = nullptr;
  // The deepest path that the user named and that contains the file, or else the code base's root.
  fs::path top;
  std::vector<FunctionId> functions;
  Exclusion exclusion = Exclusion::None;

  bool matches(const Glob& glob) const { return glob.matches(path, codeBase->root); }
};

// Files that the user asked for together, by one path or one `include`. The config file and the default rules
// never leave out all of them.
using Choice = std::vector<const File*>;

fs::path topOf(const fs::path& file, const CodeBase& codeBase, const Sources& sources) {
  const auto holdsFile = [&](const fs::path& path) {
    return std::mismatch(path.begin(), path.end(), file.begin(), file.end()).first == path.end();
  };
  fs::path top = codeBase.root;
  if (const auto named = sources.named.find(codeBase.name); named != sources.named.end()) {
    for (const fs::path& path : named->second) {
      if (holdsFile(path) && (!holdsFile(top) || path.native().size() > top.native().size())) top = path;
    }
  }
  return top;
}

std::vector<File> filesOf(const Program& program, const Sources& sources) {
  std::vector<File> files;
  for (const FunctionId id : program.functions()) {
    const std::string& path = program.function(id).file;
    const CodeBase& codeBase = program.codeBase(id);
    if (files.empty() || files.back().path.native() != path || files.back().codeBase != &codeBase)
      files.push_back({path, &codeBase, topOf(path, codeBase, sources)});
    files.back().functions.push_back(id);
  }
  return files;
}

std::vector<Choice> namedPaths(const std::vector<File>& files) {
  std::map<std::pair<const CodeBase*, fs::path>, Choice> byTop;
  for (const File& file : files) byTop[{file.codeBase, file.top}].push_back(&file);
  std::vector<Choice> choices;
  for (auto& [top, choice] : byTop) choices.push_back(std::move(choice));
  return choices;
}

Choice matching(const std::vector<File>& files, const Glob& glob) {
  Choice choice;
  for (const File& file : files) {
    if (file.matches(glob)) choice.push_back(&file);
  }
  return choice;
}

// Applies `judge` to the files that are not excluded yet, but spares the files of a choice that would have
// none left.
void exclude(std::vector<File>& files, std::span<const Choice> choices,
             FunctionRef<Exclusion(const File&)> judge) {
  std::map<const File*, Exclusion> verdicts;
  for (const File& file : files)
    verdicts[&file] = file.exclusion == Exclusion::None ? judge(file) : file.exclusion;
  std::set<const File*> spared;
  for (const Choice& choice : choices) {
    if (std::ranges::none_of(choice, [&](const File* file) { return verdicts[file] == Exclusion::None; }))
      spared.insert(choice.begin(), choice.end());
  }
  for (File& file : files) {
    if (!spared.contains(&file)) file.exclusion = verdicts[&file];
  }
}

Exclusion byGlobs(const File& file, const Globs& globs) {
  const auto matches = [&](const Glob& glob) { return file.matches(glob); };
  const bool isIncluded = globs.include.empty() || std::ranges::any_of(globs.include, matches);
  return isIncluded && std::ranges::none_of(globs.exclude, matches) ? Exclusion::None : Exclusion::Glob;
}

Exclusion byKind(const File& file, const Sources& sources, const Rules& rules) {
  if (file.path == file.top) return Exclusion::None;
  const auto isUnwanted = [&](Exclusion kind) {
    return !rules.with.contains(kind) && kindOfFolder(file.top) != kind;
  };
  for (const Exclusion kind : kindsOfPath(file.path, file.top)) {
    if (isUnwanted(kind)) return kind;
  }
  const bool isGenerated = saysItIsGenerated(commentsIn(sources.textOf(*file.codeBase, file.path)));
  return isGenerated && isUnwanted(Exclusion::Generated) ? Exclusion::Generated : Exclusion::None;
}

void silence(const Program& program, const File& file, const Sources& sources, Scope& scope) {
  const std::string text = sources.textOf(*file.codeBase, file.path);
  if (text.find("saber:") == std::string::npos) return;
  std::vector<Lines> functions;
  for (const FunctionId id : file.functions) {
    const Function& function = program.function(id);
    functions.push_back({function.line, std::max(function.line, function.endLine)});
  }
  const Silence found = silenceIn(commentsIn(text), functions);
  for (std::size_t index = 0; index < functions.size(); ++index) {
    if (found.silenced[index]) scope.exclusions[indexOf(file.functions[index])] = Exclusion::Silenced;
  }
  for (const std::uint32_t line : found.strays) {
    scope.warnings.push_back(fmt::format(
        "{}:{}: `saber: ignore` belongs to no indexed function; put it above or inside a definition",
        fs::proximate(file.path).string(), line));
  }
}

// Takes back the exclusion of the functions that a `--subject` selects. For a glob it does so only if all of
// them were excluded.
void keepSubjects(const Program& program, const std::string& pattern, std::vector<Exclusion>& exclusions) {
  const std::vector<bool> selected = analysis::selectSubjects(program, {&pattern, 1});
  const bool hasWildcard = pattern.find_first_of("*?[") != std::string::npos;
  for (std::size_t index = 0; hasWildcard && index < selected.size(); ++index) {
    if (selected[index] && exclusions[index] == Exclusion::None) return;
  }
  for (std::size_t index = 0; index < selected.size(); ++index) {
    if (selected[index]) exclusions[index] = Exclusion::None;
  }
}

// For a file that failed to compile. The rules are those for other files, except that it is never spared to
// keep a Choice from being empty: it has no functions to search.
bool isLeftOut(const File& file, const Sources& sources, const Rules& rules) {
  if (byGlobs(file, rules.given) != Exclusion::None) return true;
  return file.path != file.top && (byGlobs(file, rules.configured) != Exclusion::None ||
                                   byKind(file, sources, rules) != Exclusion::None);
}

// Code bases may overlap, as after `detect .` and `detect src`, or share a header. A linked definition always
// stays, since tests may have been recorded with it.
void excludeRepeats(const Program& program, const std::vector<bool>& isSubject,
                    std::vector<Exclusion>& exclusions) {
  std::map<std::pair<std::string_view, std::string_view>, std::vector<FunctionId>> byDefinition;
  for (const FunctionId id : program.functions()) {
    const Function& function = program.function(id);
    if (exclusions[indexOf(id)] == Exclusion::None)
      byDefinition[{function.file, function.symbol}].push_back(id);
  }
  const auto isLinked = [&](FunctionId id) {
    return !program.unit(program.home(id).unit).linkedInto.empty();
  };
  for (auto& [definition, copies] : byDefinition) {
    if (copies.size() < 2) continue;
    std::ranges::sort(copies, {},
                      [&](FunctionId id) { return std::tuple(!isSubject[indexOf(id)], !isLinked(id), id); });
    std::set<Hash> behaviours;
    for (const FunctionId id : copies) {
      if (!behaviours.insert(program.reachHash(id)).second && !isLinked(id))
        exclusions[indexOf(id)] = Exclusion::Repeated;
    }
  }
}

// Keeps only a few instances of each template, and prefers those whose bodies differ. A template can have
// thousands of instances, and a pair of them is never reported.
void excludeSurplusInstances(const Program& program, const std::vector<bool>& isNamed,
                             std::vector<Exclusion>& exclusions) {
  constexpr std::size_t kMostInstances = 8;
  std::map<std::pair<const CodeBase*, similarity::SourcePlace>, std::vector<FunctionId>> bySource;
  for (const FunctionId id : program.functions()) {
    const Function& function = program.function(id);
    if (exclusions[indexOf(id)] == Exclusion::None && !isNamed[indexOf(id)] &&
        function.name.find('<') != std::string::npos)
      bySource[{&program.codeBase(id), similarity::sourcePlaceOf(function)}].push_back(id);
  }
  for (const auto& [source, instances] : bySource) {
    std::map<Hash, std::size_t> bodies;
    std::vector<std::pair<std::size_t, FunctionId>> ranked;
    for (const FunctionId id : instances) ranked.emplace_back(bodies[program.function(id).codeHash]++, id);
    std::ranges::sort(ranked);
    for (std::size_t i = kMostInstances; i < ranked.size(); ++i)
      exclusions[indexOf(ranked[i].second)] = Exclusion::Repeated;
  }
}

Scope scopeByFiles(const Program& program, const Sources& sources, const Rules& rules) {
  Scope scope{.exclusions = std::vector<Exclusion>(program.functions().size())};
  std::vector<File> files = filesOf(program, sources);
  for (const auto* globs : {&rules.given.include, &rules.given.exclude}) {
    for (const Glob& glob : *globs) {
      if (matching(files, glob).empty())
        scope.warnings.push_back(fmt::format("'{}' matches no file that defines a function", glob.text()));
    }
  }

  std::vector<Choice> choices = namedPaths(files);
  exclude(files, {}, [&](const File& file) { return byGlobs(file, rules.given); });
  for (const Glob& glob : rules.given.include) choices.push_back(matching(files, glob));
  exclude(files, choices, [&](const File& file) { return byGlobs(file, rules.configured); });
  for (const Glob& glob : rules.configured.include) choices.push_back(matching(files, glob));
  exclude(files, choices, [&](const File& file) { return byKind(file, sources, rules); });

  for (const File& file : files) {
    for (const FunctionId id : file.functions) scope.exclusions[indexOf(id)] = file.exclusion;
    if (file.exclusion == Exclusion::None) silence(program, file, sources, scope);
  }

  for (const CodeBase& codeBase : program.codeBases()) {
    for (const FailedFile& failure : codeBase.failures) {
      if (!isLeftOut({failure.file, &codeBase, topOf(failure.file, codeBase, sources)}, sources, rules))
        scope.failedFiles.emplace_back(&codeBase, &failure);
    }
  }
  return scope;
}

}  // namespace

Scope scopeOf(const Program& program, const Sources& sources, const Rules& rules,
              std::span<const std::string> subjects) {
  Scope scope = scopeByFiles(program, sources, rules);
  for (const std::string& pattern : subjects) keepSubjects(program, pattern, scope.exclusions);
  const std::vector<bool> isSubject = analysis::selectSubjects(program, subjects);
  excludeRepeats(program, isSubject, scope.exclusions);
  excludeSurplusInstances(program, subjects.empty() ? std::vector<bool>(isSubject.size()) : isSubject,
                          scope.exclusions);
  return scope;
}

Scope scopeOfRevisions(const Program& program, const similarity::TextOf& textOf, const Rules& rules) {
  return scopeByFiles(program, {{}, textOf}, rules);
}

}  // namespace saber::scope
