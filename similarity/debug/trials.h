// Whether an understudy fixes a subject: the subject's tests run again, with the understudy's outputs.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "profiler/driver/profiler.h"
#include "profiler/protocol/understudy.h"
#include "profiler/recording/substitution.h"
#include "similarity/debug/docket.h"

namespace saber::similarity {

struct Retrial {
  std::set<Hash> fixed;  // failing tests that pass, while no valid one fails
  std::string whyNone;
};

class Trials {
public:
  // `tests` are all that called the subject.
  Trials(const Program& program, profiler::Profiler& profiler, const store::Recordings& recordings,
         FunctionId subject, const std::map<Hash, JudgedTest>& tests)
      : program_(program), profiler_(profiler), recordings_(recordings), subject_(subject), tests_(tests) {}

  // `turns` are the understudy's on `faultyCalls`.
  Retrial retry(const profiler::Understudy& understudy, std::span<const RecordedCall> faultyCalls,
                std::span<const profiler::Turn> turns, std::span<const RecordedCall> validCalls);

private:
  class Script;

  std::set<Hash> passing(const profiler::Understudy& understudy, const std::vector<Hash>& tests,
                         Script& script);
  void checkValidTests(const profiler::Understudy& understudy, std::span<const RecordedCall> calls);
  const recording::Rerun& run(const std::vector<Hash>& tests,
                              std::span<const recording::Replacement> replacements);
  const std::string& nameOf(Hash test) const { return tests_.at(test).test->name; }

  const Program& program_;
  profiler::Profiler& profiler_;
  const store::Recordings& recordings_;
  FunctionId subject_;
  const std::map<Hash, JudgedTest>& tests_;
  std::map<Hash, recording::Rerun> reruns_;  // clones that give the same outputs share them
};

}  // namespace saber::similarity
