#include "reuse/amplify/guided.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "reuse/amplify/callers.h"
#include "reuse/amplify/search.h"
#include "reuse/amplify/test_names.h"
#include "reuse/amplify/workers.h"
#include "reuse/writing/interface.h"

namespace saber::reuse {
namespace {

using profiler::Scenario;

constexpr std::size_t kCommentWidth = 100;

std::string commentOn(const Function& target, const BranchState* branch, const Scenario& test) {
  std::string comment = "// Pins today's behaviour of " + forComment(target.name);
  if (branch) {
    const std::string when = " when " + describe(*branch);
    comment += (comment.size() + when.size() < kCommentWidth ? "" : "\n//") + when;
  }
  if (!test.through.empty() && test.through != target.name)
    comment += ",\n// as seen through " + forComment(test.through);
  return comment + ".";
}

class Amplifier {
public:
  Amplifier(const Program& program, store::Workspace& workspace, const GuidedRequest& request)
      : program_(program), workspace_(workspace), request_(request), sources_(program, workspace) {}

  Amplified run() {
    for (const FunctionId id : request_.functions)
      choose(result_.functions.emplace_back(branchesOf(sources_, workspace_, id)));
    addRecordedCoverage();
    if (request_.output.empty()) return std::move(result_);

    const KnownTests tests(sources_, workspace_);
    const Callers callers(program_, tests);
    std::vector<FunctionBranches*> sought;
    std::vector<Quest> quests;
    for (FunctionBranches& function : result_.functions) {
      const CodeBase& codeBase = program_.codeBase(function.id);
      const Interface& interface =
          interfaces_.try_emplace(&codeBase, sources_, tests, codeBase).first->second;
      if (auto goal = goalFor(function, callers, interface)) {
        sought.push_back(&function);
        quests.push_back({std::move(*goal), &interface.surface()});
      }
    }
    const auto answers = searchForTests(program_, workspace_, quests, request_.options);
    for (std::size_t i = 0; i < answers.size(); ++i) {
      std::visit(Overloaded{[&](const profiler::Scenarios& found) { take(*sought[i], found); },
                            [&](const profiler::Failed& failed) { giveUp(*sought[i], failed.reason); }},
                 answers[i]);
    }
    keepWhatPasses();
    return std::move(result_);
  }

private:
  void choose(FunctionBranches& function) const {
    if (!request_.branch) return;
    for (const std::uint32_t index : request_.branch->in(function)) function.branches[index].isWanted = true;
  }

  void addRecordedCoverage() {
    Workers workers(program_, workspace_, request_.options.jobs);
    std::vector<FunctionBranches*> recorded;
    for (FunctionBranches& function : result_.functions) {
      if (workers.hasRecordedCalls(function.id)) recorded.push_back(&function);
    }
    const auto answers = workers.ask<std::vector<std::uint32_t>>(
        "Replaying tests", recorded.size(),
        [&](std::size_t i) { return profiler::RecordedBranchesJob{recorded[i]->id}; });
    for (std::size_t i = 0; i < answers.size(); ++i) {
      for (const std::uint32_t branch :
           answers[i].index() == 0 ? std::get<0>(answers[i]) : std::vector<std::uint32_t>()) {
        const std::uint32_t own = branch - program_.firstBranch(recorded[i]->id);
        if (own < recorded[i]->branches.size()) recorded[i]->branches[own].wasCovered = true;
      }
    }
  }

  std::optional<profiler::Goal> goalFor(FunctionBranches& function, const Callers& callers,
                                        const Interface& interface) {
    profiler::Goal goal{.function = function.id,
                        .entries = callers.entriesTo(function.id, interface),
                        .anyWillDo = request_.branch.has_value()};
    for (std::uint32_t i = 0; i < function.branches.size(); ++i) {
      BranchState& branch = function.branches[i];
      if (!request_.branch) branch.isWanted = !branch.wasCovered;
      if (branch.isWanted) goal.wanted.push_back(i);
    }
    if (goal.wanted.empty() && !function.branches.empty()) {
      function.whyNone = "the recorded tests cover all of its branches";
    } else if (goal.entries.empty()) {
      giveUp(function, fmt::format("it {}, and no function that a test can call leads to it",
                                   interface.whyHidden(function.id)));
    } else if (function.branches.empty() && goal.entries[0].function != function.id) {
      giveUp(function,
             fmt::format("it {} and has no branch to aim for; amplify its caller {}",
                         interface.whyHidden(function.id), program_.function(goal.entries[0].function).name));
    } else {
      return goal;
    }
    return std::nullopt;
  }

  static void giveUp(FunctionBranches& function, const std::string& reason) {
    function.whyNone = reason;
    for (BranchState& branch : function.branches) branch.whyNot = reason;
  }

  void take(FunctionBranches& function, const profiler::Scenarios& found) {
    function.whyNone = found.whyNone;
    for (std::size_t i = 0; i < function.branches.size(); ++i)
      function.branches[i].whyNot = found.whyNot.at(i);
    for (const Scenario& finding : found.findings)
      result_.findings.push_back({function.name, finding.fault, join(finding.statements, "\n")});

    // Each is named after the last branch that only it takes, and they go in the order of those.
    std::vector<std::pair<std::optional<std::uint32_t>, const Scenario*>> ordered;
    for (const Scenario& test : found.tests) {
      std::optional<std::uint32_t> own;
      for (const std::uint32_t branch : test.branches) {
        const auto takes = [&](const Scenario& other) {
          return std::ranges::binary_search(other.branches, branch);
        };
        if (function.branches.at(branch).isWanted && std::ranges::count_if(found.tests, takes) == 1)
          own = branch;
      }
      ordered.emplace_back(own, &test);
    }
    std::ranges::sort(ordered);
    for (const auto& [own, test] : ordered)
      addTest(function, own ? &function.branches[*own] : nullptr, *test);
  }

  void addTest(FunctionBranches& function, const BranchState* branch, const Scenario& test) {
    const Function& target = program_.function(function.id);
    const std::string suite = suiteNameFor(target);
    Piece piece{.test = file_.freshName(suite, branch ? testNameFor(*branch) : "OnAPlainInput")};
    piece.text = fmt::format("{}\nTEST({}, {}) {{\n  {}\n}}", commentOn(target, branch, test), suite,
                             piece.test.substr(suite.size() + 1), join(test.statements, "\n  "));
    for (const std::uint32_t taken : test.branches) function.branches[taken].tests.push_back(piece.test);
    owners_[piece.test] = &function;
    if (test.takesLiberties) presumptuous_.insert(piece.test);
    interfaces_.at(&program_.codeBase(function.id)).provide(file_, piece, test.functions, test.names);
    file_.pieces.push_back(std::move(piece));
  }

  void keepWhatPasses() {
    Trial trial(sources_, workspace_, request_.options.jobs);
    result_.rejections = trial.sift(file_);
    for (const Rejection& rejection : result_.rejections) {
      FunctionBranches& function = *owners_.at(rejection.test);
      const std::string reason =
          fmt::format("its test {}: {}",
                      rejection.kind == Rejection::Kind::DoesNotCompile ? "does not compile"
                                                                        : "does not pass when compiled",
                      forComment(rejection.detail));
      if (function.branches.empty()) function.whyNone = reason;
      for (BranchState& branch : function.branches) {
        if (std::erase(branch.tests, rejection.test) > 0) branch.whyNot = reason;
      }
      if (rejection.kind == Rejection::Kind::Faults && !presumptuous_.contains(rejection.test))
        result_.findings.push_back({function.name, rejection.detail, rejection.source});
    }
    for (FunctionBranches& function : result_.functions) {
      const auto isMet = [](const BranchState& branch) { return branch.isWanted && !branch.tests.empty(); };
      const bool isDone = request_.branch && std::ranges::any_of(function.branches, isMet);
      for (BranchState& branch : function.branches) {
        if (!branch.isWanted || !branch.tests.empty() || isDone) branch.whyNot.clear();
      }
    }
    result_.file = trial.finish(file_);
  }

  const Program& program_;
  store::Workspace& workspace_;
  const GuidedRequest& request_;
  Sources sources_;
  std::map<const CodeBase*, Interface> interfaces_;
  std::map<std::string, FunctionBranches*> owners_;
  std::set<std::string> presumptuous_;  // the tests whose faults may be their own
  TestFile file_{
      request_.output,
      "// Written by `saber amplify`. These tests pin what the code does today, which may not be what it\n"
      "// should do: read each expectation before you keep it."};
  Amplified result_;
};

}  // namespace

Amplified amplify(const Program& program, store::Workspace& workspace, const GuidedRequest& request) {
  return Amplifier(program, workspace, request).run();
}

}  // namespace saber::reuse
