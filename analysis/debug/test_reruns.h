// Checks whether a candidate function fixes a buggy one (the subject). It runs the user's tests again with
// the candidate's outputs written over the subject's, to see whether the failing tests now pass and the
// others still do.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "analysis/debug/test_outcomes.h"
#include "driver/driver.h"
#include "driver/recording/substitution.h"
#include "evidence/fix_search.h"

namespace saber::analysis::debug {

struct RerunResult {
  std::set<Hash> fixed;  // the failing tests that now pass, provided that no valid test fails
  Reason whyNone;
};

class TestReruns {
public:
  // `tests` holds all the tests that called the subject.
  TestReruns(const Program& program, driver::Driver& driver, const store::Recordings& recordings,
             FunctionId subject, const std::map<Hash, ClassifiedTest>& tests)
      : program_(program), driver_(driver), recordings_(recordings), subject_(subject), tests_(tests) {}

  // `outcomes` holds the candidate's outcome for each of `faultyCalls`.
  RerunResult retry(const evidence::FixCandidate& candidate, std::span<const RecordedCall> faultyCalls,
                    std::span<const evidence::CandidateOutcome> outcomes,
                    std::span<const RecordedCall> validCalls);

private:
  class Replacements;

  std::set<Hash> passing(const evidence::FixCandidate& candidate, const std::vector<Hash>& tests,
                         Replacements& replacements);
  void checkValidTests(const evidence::FixCandidate& candidate, std::span<const RecordedCall> calls);
  const recording::Rerun& run(const std::vector<Hash>& tests,
                              std::span<const recording::Replacement> replacements);
  const std::string& nameOf(Hash test) const { return tests_.at(test).test->name; }

  const Program& program_;
  driver::Driver& driver_;
  const store::Recordings& recordings_;
  FunctionId subject_;
  const std::map<Hash, ClassifiedTest>& tests_;
  // Cached, since clones that give the same outputs need the same rerun.
  std::map<Hash, recording::Rerun> reruns_;
};

}  // namespace saber::analysis::debug
