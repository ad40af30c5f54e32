// Generates a function's primary tests.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "profiler/evidence/study.h"
#include "profiler/study/search.h"

namespace saber::profiler {

// Of the function and of the callees that it entered, given the branches that calls of it took.
Coverage coverageThroughCallees(const Program& program, FunctionId function, const Features& features);
std::vector<bool> ownBranches(const Program& program, FunctionId function, const Features& features);

class Exploration final : private Trial {
public:
  Exploration(Subject& subject, std::uint64_t seed);

  // Goes on while it finds more, within a fixed amount of work.
  void run(std::span<const Input> seeds);
  // For measuring: a number of calls, whatever they find.
  void runFor(std::uint64_t calls);

  // Inputs on which it completed: few, and together covering all that such calls did.
  std::vector<Input> tests() const;
  // Small inputs on which it completed, with outputs as varied as can be.
  const std::vector<Input>& plainTests() const { return plain_; }
  // Inputs that reached something new and did not complete.
  const std::vector<Input>& failures() const { return failures_; }

  const Features& reached() const { return reached_; }
  std::uint64_t completed() const { return completed_; }
  // How the calls that did not complete most often ended.
  std::string commonestEnding() const;
  bool mostlyRanOutOfFuel() const;

private:
  struct Test {
    Input input;
    std::vector<BranchHits> branches;
    bool isNewOutput;
  };

  Novelty attempt(Input& input) override;
  void observe(const Input& input, OperandLog& log) override;
  bool isOver() const override { return work_ >= deadline_; }
  Novelty noteFailure(const Input& input);
  void start(std::span<const Input> seeds);
  void overlapTests();

  Subject& subject_;
  generation::Generator generator_;
  Search search_;
  Call call_;
  Features reached_;
  Features completing_;
  std::vector<Test> tests_;
  std::vector<Input> plain_;
  std::vector<Input> failures_;
  std::vector<Hash> outputs_;
  std::map<std::string, std::uint64_t> endings_;
  std::uint64_t completed_ = 0;
  std::uint64_t outOfFuel_ = 0;
  std::int64_t work_ = 0;
  std::int64_t deadline_ = 0;
};

}  // namespace saber::profiler
