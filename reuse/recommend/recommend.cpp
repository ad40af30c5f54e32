#include "reuse/recommend/recommend.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <set>

#include "analysis/function_lookup.h"
#include "core/text.h"
#include "reuse/recommend/donors.h"
#include "reuse/recommend/test_index.h"

namespace saber::reuse {
namespace {

// With more functions than this, loading the code to run it takes seconds, so only the clones that `detect`
// found are used.
constexpr std::size_t kMaxFunctionsToRunAmong = 10'000;

struct Rule {
  PartsToMatch match;
  std::string_view why;
};
constexpr Rule kRules[] = {
    {{true, true, true}, "has the same class, name and parameter types"},
    {{true, true, false}, "has the same class and name"},
    {{true, false, true}, "has the same class and parameter types"},
    {{false, true, true}, "has the same name and parameter types"},
    {{true, false, false}, "has the same class"},
    {{false, true, false}, "has the same name"},
};

// The data that is slow to load. A query that the index can answer does not need it.
struct LoadedProgram {
  explicit LoadedProgram(store::Workspace& workspace)
      : program(workspace.codeBases()), sources(program, workspace), tests(sources, workspace) {
    if (program.codeBases().empty())
      throw InputError(fmt::format("the workspace {} holds no code; add some with `saber index PATH`",
                                   workspace.folder().string()));
  }

  Program program;
  Sources sources;
  KnownTests tests;
};

class Recommender {
public:
  Recommender(store::Workspace& workspace, const RecommendRequest& request)
      : workspace_(workspace), request_(request), index_(workspace) {}

  Recommendations run(FunctionRef<std::vector<IndexedClone>()> lastClones) {
    if (!index_.isCurrent()) index_.fill(loaded().sources, loaded().tests, lastClones());
    const IndexedFunction subject = findSubject();
    answer_.subject = subject.name;
    if (subject.key != 0) addTestsOfClones(subject.key);
    for (int rule = 1; const auto& [match, why] : kRules) {
      // Functions that an earlier rule matched come up again, but each of them has added a test, so twice the
      // count is enough.
      for (const IndexedFunction& target : isFull()
                                               ? std::vector<IndexedFunction>()
                                               : index_.matching(subject.parts, match, 2 * request_.count))
        addTestsOf(target, rule, target.key == subject.key ? "is the function itself" : why);
      ++rule;
    }
    return std::move(answer_);
  }

private:
  LoadedProgram& loaded() { return loaded_ ? *loaded_ : loaded_.emplace(workspace_); }
  bool isFull() const { return answer_.tests.size() >= request_.count; }

  IndexedFunction findSubject() {
    if (!request_.signature.empty()) {
      if (const auto parts = signaturePartsOf("", request_.signature, ""))
        return {0, request_.signature, *parts};
      throw InputError(
          fmt::format("'{}' is not a signature; write it as in a header: 'int ns::parse(const char* text)'",
                      request_.signature));
    }
    if (auto known = index_.named(request_.function)) return std::move(*known);
    const Program& program = loaded().program;
    try {
      const FunctionId id = analysis::findFunction(program, request_.function);
      const Function& function = program.function(id);
      return {program.key(id), function.name,
              signaturePartsOf(function.name, function.signature, function.file).value_or(SignatureParts{})};
    } catch (const InputError&) {
      const auto isDefined = [&](FunctionId id) {
        return ("::" + program.function(id).name).ends_with("::" + request_.function);
      };
      if (std::ranges::any_of(program.functions(), isDefined)) throw;
      if (auto declared = findDeclared()) return std::move(*declared);
      throw;
    }
  }

  std::optional<IndexedFunction> findDeclared() {
    std::map<std::string, IndexedFunction> found;
    std::vector<std::string> heads;
    for (const auto& [file, declaration] : loaded().sources.functionsDeclared(request_.function)) {
      const auto parts = signaturePartsOf(declaration->name, declaration->head, file);
      if (parts && found
                       .try_emplace(declaration->name + parts->parameters,
                                    IndexedFunction{0, declaration->name, *parts})
                       .second)
        heads.push_back(fmt::format("{}:{}  {}", file, declaration->line, declaration->head));
    }
    if (found.size() > 1)
      throw InputError(fmt::format("'{}' is ambiguous; give one of these with --signature:\n  {}",
                                   request_.function, join(heads, "\n  ")));
    return found.empty() ? std::nullopt : std::optional(found.begin()->second);
  }

  void addTestsOfClones(Hash key) {
    if (request_.mayRun && !index_.hasRun(key, request_.options.seed)) {
      if (index_.functionCount() <= kMaxFunctionsToRunAmong) {
        lookForClones(key);
      } else if (index_.clonesOf(key).empty()) {
        answer_.notes.push_back(
            fmt::format("in a workspace of this size clones come from the last `detect`; `saber detect "
                        "--subject {}` looks for some",
                        shellWord(answer_.subject)));
      }
    }
    for (const IndexedClone& clone : index_.clonesOf(key)) {
      if (const auto target = index_.withKey(clone.clone))
        addTestsOf(*target, 0, describeLikeness(clone.likeness));
    }
  }

  void lookForClones(Hash key) {
    const Program& program = loaded().program;
    const std::optional<FunctionId> id = program.withKey(key);
    if (!id) return;
    driver::Driver driver(program, workspace_, request_.options);
    const auto donors = findDonors(program, driver, loaded().tests, {&*id, 1});
    std::vector<IndexedClone> clones;
    for (const Donor& donor : donors[0]) clones.push_back({key, program.key(donor.function), donor.likeness});
    index_.putClones(key, request_.options.seed, clones);
  }

  void addTestsOf(const IndexedFunction& target, int rule, std::string_view why) {
    if (isFull() || !targets_.insert(target.key).second) return;
    for (const IndexedTest& test : index_.testsOf(target.key, request_.count)) {
      if (isFull() || !tests_.insert(test.id).second) continue;
      Recommended& chosen = answer_.tests.emplace_back(
          Recommended{test.name, target.name, rule, std::string(why), test.file, test.line, test.lastRun});
      const auto [file, isNew] = outlines_.try_emplace(test.file);
      if (isNew && !test.file.empty()) file->second = index_.outline(test.file);
      const Declaration* declaration = file->second.test(test.name);
      if (!declaration) continue;
      chosen.line = declaration->line;
      chosen.source = file->second.textOf(*declaration);
      for (const Declaration* needed : file->second.contextOf(*declaration))
        chosen.context.emplace_back(file->second.textOf(*needed));
    }
  }

  store::Workspace& workspace_;
  const RecommendRequest& request_;
  TestIndex index_;
  std::optional<LoadedProgram> loaded_;
  std::set<Hash> targets_;
  std::set<std::int64_t> tests_;
  std::map<std::string, Outline> outlines_;
  Recommendations answer_;
};

}  // namespace

Recommendations recommend(store::Workspace& workspace, const RecommendRequest& request,
                          FunctionRef<std::vector<IndexedClone>()> lastClones) {
  const auto started = std::chrono::steady_clock::now();
  Recommendations answer = Recommender(workspace, request).run(lastClones);
  answer.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
  return answer;
}

}  // namespace saber::reuse
