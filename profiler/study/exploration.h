// Generates test inputs for one function by coverage-guided fuzzing, and keeps a small set of them that
// covers all the branches that were reached.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "evidence/study.h"
#include "profiler/study/search.h"
#include "profiler/study/state_search.h"

namespace saber::profiler::study {

// The functions in which any of these branches lie.
std::set<FunctionId> functionsEntered(const Program& program, const Features& features);
// The branch coverage of the function and of the callees that it entered, given the branches that were taken.
evidence::Coverage coverageThroughCallees(const Program& program, FunctionId function,
                                          const Features& features);
std::vector<bool> ownBranches(const Program& program, FunctionId function, const Features& features);
bool takesNewOwnBranch(const execution::Harness& harness, const execution::Call& call, const Features& known);

class Exploration final : private SearchTarget {
public:
  Exploration(execution::Harness& harness, std::uint64_t seed);
  Exploration(execution::Harness& harness, std::uint64_t seed, Constants constants);

  // `OwnBranches` is for the many functions of a project. `AllBranches` searches longer, and goes on in
  // callees when the function's own branches are covered.
  enum class Target : std::uint8_t { OwnBranches, AllBranches };

  // Searches for as long as it keeps finding new branches, up to a fixed amount of work.
  void run(std::span<const execution::Input> seeds, Target target);
  // For benchmarks: makes this number of calls, whatever they find.
  void runFor(std::uint64_t calls);

  // A few inputs on which the function completed. Together they cover all that completed calls covered.
  std::vector<execution::Input> testInputs() const;
  // Small inputs on which the function completed, with outputs that are as varied as possible.
  const std::vector<execution::Input>& plainTestInputs() const { return plain_; }
  // Inputs that reached something new and did not complete.
  const std::vector<execution::Input>& failures() const { return failures_; }

  const Features& reached() const { return reached_; }
  std::uint64_t completed() const { return completed_; }
  // How the calls that did not complete most often ended.
  Reason commonestEnding() const;
  bool mostlyRanOutOfFuel() const;

private:
  struct Test {
    execution::Input input;
    std::vector<execution::BranchHits> branches;
    bool isNewOutput;
  };

  Novelty attempt(execution::Input& input) override;
  void observe(const execution::Input& input, OperandLog& log) override;
  bool isOver() const override { return work_ >= deadline_; }
  Novelty noteFailure(const execution::Input& input);
  void extendDeadline();
  // On assumed memory, the search is after the function's own branches, and not those of its callees.
  Novelty attemptAssuming(execution::Input& input);
  bool addsOwnBranch(const Features& known) const { return takesNewOwnBranch(harness_, call_, known); }
  void runAssuming(std::span<const execution::Input> seeds);
  void extendForOwnBranches();
  void start(std::span<const execution::Input> seeds);
  void overlapTests();

  execution::Harness& harness_;
  generation::Generator generator_;
  Search search_;
  execution::Call call_;
  std::optional<StateSearch> stateSearch_;
  std::optional<Target> target_;  // none if the number of calls is fixed
  Features reached_;
  Features completing_;
  std::vector<Test> tests_;
  std::vector<execution::Input> plain_;
  std::vector<execution::Input> failures_;
  std::vector<Hash> outputs_;
  std::map<std::pair<Cause, std::vector<std::string>>, std::uint64_t> endings_;
  std::uint64_t completed_ = 0;
  std::uint64_t outOfFuel_ = 0;
  std::int64_t work_ = 0;
  std::int64_t deadline_ = 0;
};

}  // namespace saber::profiler::study
