// Classifies the user's recorded tests for `--use-case debug`. A test is faulty if it failed, or if the user
// flagged it with `--faulty`, and is valid otherwise. This also says which tests called a function, and how
// suspicious that makes the function.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "analysis/result.h"
#include "core/program.h"
#include "store/recordings.h"

namespace saber::analysis::debug {

enum class TestStatus : std::uint8_t {
  Valid,
  Failing,
  Flagged,  // named by `--faulty`; its outcome is ignored, since its assertions are not trusted
};

struct ClassifiedTest {
  const RecordedTest* test;
  TestStatus status;
};

class TestOutcomes {
public:
  // `flags` are names or globs. Throws InputError if one matches no test, or if no test is faulty.
  TestOutcomes(const Program& program, const store::Recordings& recordings,
               std::span<const std::string> flags);
  TestOutcomes(const TestOutcomes&) = delete;

  std::vector<FaultyTest> faultyTests() const;
  // The tests that called the function, by RecordedTest::key.
  std::map<Hash, ClassifiedTest> callersOf(FunctionId function) const;
  // The Ochiai coefficient among the tests of the function's code base: 0 if no faulty test called it, and 1
  // if all faulty tests did and no other.
  double suspiciousness(FunctionId function) const;
  // The function's recorded calls, except those made in skipped tests or outside any test.
  std::vector<RecordedCall> callsOf(FunctionId function) const;

private:
  struct Suite {
    std::vector<RecordedTest> recorded;
    // Without skipped tests, and without what was recorded outside tests.
    std::vector<ClassifiedTest> classified;
  };

  void flag(const std::string& pattern);

  const Program& program_;
  const store::Recordings& recordings_;
  std::map<std::string, Suite> suites_;  // by code base
};

}  // namespace saber::analysis::debug
