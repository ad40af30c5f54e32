#include "reuse/amplify/branch_tests.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "driver/job_runner.h"
#include "reuse/amplify/callers.h"
#include "reuse/amplify/search.h"
#include "reuse/amplify/solved_branches.h"
#include "reuse/amplify/test_names.h"
#include "reuse/writing/framework_choice.h"
#include "reuse/writing/testable_api.h"

namespace saber::reuse {
namespace {

using evidence::GeneratedTest;

constexpr std::size_t kCommentWidth = 100;

std::string commentOn(const Function& target, const BranchState* branch, const GeneratedTest& test) {
  std::string comment = "// Pins today's behaviour of " + forComment(target.name);
  if (branch) {
    const std::string when = " when " + describe(*branch);
    comment += (comment.size() + when.size() < kCommentWidth ? "" : "\n//") + when;
  }
  if (!test.lastCallee.empty() && test.lastCallee != target.name)
    comment += ",\n// as seen through " + forComment(test.lastCallee);
  return comment + ".";
}

class Amplifier {
public:
  Amplifier(const Program& program, store::Workspace& workspace, const AmplifyRequest& request)
      : program_(program), workspace_(workspace), request_(request), sources_(program, workspace) {}

  Amplified run() {
    for (const FunctionId id : request_.functions)
      choose(result_.functions.emplace_back(branchesOf(sources_, workspace_, id)));
    addRecordedCoverage();
    solveBranches(program_, workspace_, request_.options, result_.functions);
    if (request_.output.empty()) return finish();

    const KnownTests tests(sources_, workspace_);
    file_.style = chooseStyle(sources_, tests, request_.functions, request_.framework, request_.output);
    const Callers callers(program_, tests);
    std::vector<FunctionBranches*> searched;
    std::vector<GoalWithApi> goals;
    for (FunctionBranches& function : result_.functions) {
      const CodeBase& codeBase = program_.codeBase(function.id);
      const TestableApi& interface =
          interfaces_.try_emplace(&codeBase, sources_, tests, codeBase, request_.options.jobs).first->second;
      if (auto goal = goalFor(function, callers, interface)) {
        searched.push_back(&function);
        goals.push_back({std::move(*goal), &interface.surface()});
      }
    }
    const auto answers = searchForTests(program_, workspace_, goals, request_.options);
    for (std::size_t i = 0; i < answers.size(); ++i) {
      answers[i].answer ? addResults(*searched[i], *answers[i].answer)
                        : giveUp(*searched[i], answers[i].failure);
    }
    keepWhatPasses();
    return finish();
  }

private:
  Amplified finish() {
    for (FunctionBranches& function : result_.functions) {
      for (BranchState& branch : function.branches) {
        if (branch.isDead) branch.whyNot = message("it is dead: no call can take it without failing first");
      }
    }
    return std::move(result_);
  }

  void choose(FunctionBranches& function) const {
    if (!request_.branch) return;
    for (const std::uint32_t index : request_.branch->in(function)) function.branches[index].isWanted = true;
  }

  void addRecordedCoverage() {
    driver::JobRunner runner(program_, workspace_, request_.options);
    for (FunctionBranches& function : result_.functions) {
      for (const std::uint32_t branch : branchesOfRecordedCalls(runner, {function.id})) {
        const std::uint32_t own = branch - program_.firstBranch(function.id);
        if (own < function.branches.size()) function.branches[own].wasCovered = true;
      }
    }
  }

  std::optional<evidence::BranchGoal> goalFor(FunctionBranches& function, const Callers& callers,
                                              const TestableApi& interface) {
    evidence::BranchGoal goal{.function = function.id,
                              .entries = callers.entriesTo(function.id, interface),
                              .anyBranchSuffices = request_.branch.has_value()};
    for (std::uint32_t i = 0; i < function.branches.size(); ++i) {
      BranchState& branch = function.branches[i];
      if (!request_.branch) branch.isWanted = !branch.wasCovered;
      if (!branch.isWanted || branch.isDead) continue;
      goal.wanted.push_back(i);
      std::ranges::copy(branch.solvedInputs, std::back_inserter(goal.solved));
    }
    if (goal.wanted.empty() && !function.branches.empty()) {
      const bool wantsDead = std::ranges::any_of(function.branches, &BranchState::isWanted);
      function.whyNone = message(wantsDead ? "each branch that needs a test is dead"
                                           : "the recorded tests cover all of its branches");
    } else if (goal.entries.empty()) {
      giveUp(function, message(fmt::format("it {}, and no function that a test can call leads to it",
                                           interface.whyHidden(function.id))));
    } else if (function.branches.empty() && goal.entries[0].function != function.id) {
      giveUp(function, message(fmt::format("it {} and has no branch to aim for; amplify its caller {}",
                                           interface.whyHidden(function.id),
                                           program_.function(goal.entries[0].function).name)));
    } else {
      return goal;
    }
    return std::nullopt;
  }

  static void giveUp(FunctionBranches& function, const Reason& reason) {
    function.whyNone = reason;
    for (BranchState& branch : function.branches) branch.whyNot = reason;
  }

  void addResults(FunctionBranches& function, const evidence::TestSearchResult& found) {
    function.whyNone = found.whyNone;
    for (std::size_t i = 0; i < function.branches.size(); ++i)
      function.branches[i].whyNot = found.whyNot.at(i);
    for (const GeneratedTest& input : found.faults)
      result_.faults.push_back({function.name, input.fault, join(input.statements, "\n")});

    // Each test is named after the last wanted branch that only it takes. The tests are sorted by that
    // branch.
    std::vector<std::pair<std::optional<std::uint32_t>, const GeneratedTest*>> ordered;
    for (const GeneratedTest& test : found.tests) {
      std::optional<std::uint32_t> own;
      for (const std::uint32_t branch : test.branches) {
        const auto takes = [&](const GeneratedTest& other) {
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

  void addTest(FunctionBranches& function, const BranchState* branch, const GeneratedTest& test) {
    const Function& target = program_.function(function.id);
    const std::string suite = suiteNameFor(target);
    const std::string occasion = branch ? testNameFor(*branch) : "OnAPlainInput";
    Piece piece{.test = file_.freshName(suite, outcomeNameFor(target, test.statements) + occasion)};
    piece.text = fmt::format("{}\nTEST({}, {}) {{\n  {}\n}}", commentOn(target, branch, test), suite,
                             piece.test.substr(suite.size() + 1), join(test.statements, "\n  "));
    for (const std::uint32_t taken : test.branches) function.branches[taken].tests.push_back(piece.test);
    owners_[piece.test] = &function;
    if (test.mayBeMisuse) possibleMisuses_.insert(piece.test);
    interfaces_.at(&program_.codeBase(function.id)).provide(file_, piece, test.functions, test.names);
    file_.pieces.push_back(std::move(piece));
  }

  void keepWhatPasses() {
    TestValidator validator(sources_, workspace_, request_.options.jobs);
    result_.rejections = validator.removeFailingTests(file_);
    result_.mutants =
        checkAgainstMutants(program_, validator, file_, request_.functions, request_.options.jobs);
    if (result_.mutants.assertionsRemoved > 0)
      std::ranges::move(validator.removeFailingTests(file_), std::back_inserter(result_.rejections));
    for (const Rejection& rejection : result_.rejections) {
      FunctionBranches& function = *owners_.at(rejection.test);
      const Reason reason = message(fmt::format("its test {}: {}",
                                                rejection.kind == Rejection::Kind::DoesNotCompile
                                                    ? "does not compile"
                                                    : "does not pass when compiled",
                                                forComment(rejection.detail)));
      if (function.branches.empty()) function.whyNone = reason;
      for (BranchState& branch : function.branches) {
        if (std::erase(branch.tests, rejection.test) > 0) branch.whyNot = reason;
      }
      if (rejection.kind == Rejection::Kind::Faults && !possibleMisuses_.contains(rejection.test))
        result_.faults.push_back({function.name, message(rejection.detail), rejection.source});
    }
    for (FunctionBranches& function : result_.functions) {
      const auto isMet = [](const BranchState& branch) { return branch.isWanted && !branch.tests.empty(); };
      const bool isDone = request_.branch && std::ranges::any_of(function.branches, isMet);
      for (BranchState& branch : function.branches) {
        if (!branch.isWanted || !branch.tests.empty() || isDone) branch.whyNot = {};
      }
    }
    result_.file = validator.finish(file_);
  }

  const Program& program_;
  store::Workspace& workspace_;
  const AmplifyRequest& request_;
  Sources sources_;
  std::map<const CodeBase*, TestableApi> interfaces_;
  std::map<std::string, FunctionBranches*> owners_;
  // Tests that may misuse the code, so that a fault in them is not reported as a bug.
  std::set<std::string> possibleMisuses_;
  TestFile file_{
      request_.output,
      "// Written by `saber amplify`. These tests pin what the code does today, which may not be what it\n"
      "// should do: read each expectation before you keep it."};
  Amplified result_;
};

}  // namespace

Amplified amplify(const Program& program, store::Workspace& workspace, const AmplifyRequest& request) {
  return Amplifier(program, workspace, request).run();
}

}  // namespace saber::reuse
