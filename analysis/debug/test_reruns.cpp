#include "analysis/debug/test_reruns.h"

#include "core/reason.h"
#include "core/wire.h"
#include "driver/halted.h"
#include "host/confinement.h"

namespace saber::analysis::debug {
namespace {

using evidence::CandidateOutcome;
using evidence::FixCandidate;
using recording::Replacement;

// A test that feeds each result into the next call gets one call further with each run.
constexpr int kMostRounds = 12;
// The limit for one subject. With few valid tests many functions look like clones, and each run may be slow.
constexpr std::size_t kMostReruns = 64;

// A rerun that may not write files can make a test fail for that reason alone.
Reason afterRerun(Cause cause, const std::string& test) {
  const Reason reason{cause, {test}};
  return host::whyCannotDiscardChanges() ? Reason{Cause::RerunIsReadOnly, {}, {reason}} : reason;
}

// The reason why a test that failed when it was recorded has not passed in a rerun.
Reason whyNotPassed(TestOutcome outcome, const std::string& test) {
  if (outcome == TestOutcome::Skipped) return {Cause::TestIsSkipped, {test}};
  if (outcome == TestOutcome::None) return {Cause::TestDidNotRun, {test}};
  return afterRerun(Cause::TestStillFails, test);
}

Unsupported notTried(Reason reason) {
  return Unsupported(Reason{Cause::NotTried, {}, {std::move(reason)}});
}

}  // namespace

// The output replacements that make tests see a candidate's results. It keeps pointers to the calls that it
// is given.
class TestReruns::Replacements {
public:
  explicit Replacements(const TestReruns& owner) : owner_(owner) {}

  // Throws Unsupported if the test cannot be run with this outcome.
  void add(const RecordedCall& call, const CandidateOutcome& outcome) {
    if (!seen_.insert(keyOf(call)).second) return;
    if (outcome.kind == CandidateOutcome::Kind::Fails) {
      throw Unsupported(
          Reason{Cause::CloneFailsInTest, {owner_.nameOf(call.test)}, {outcome.example[1].ending}});
    }
    if (outcome.kind != CandidateOutcome::Kind::Differs) return;
    if (outcome.whyNoOutputs) throw notTried(outcome.whyNoOutputs);
    if (call.isWritten) throw Unsupported(Reason{Cause::TestHasNoCommand, {owner_.nameOf(call.test)}});
    replacements_.push_back({&call, outcome.outputs});
  }

  // Runs the candidate on the calls that are new. Returns whether that added any replacement.
  bool extend(const FixCandidate& candidate, std::span<const RecordedCall> calls) {
    std::vector<const RecordedCall*> originals;
    std::vector<RecordedCall> unseen;
    for (const RecordedCall& call : calls) {
      if (seen_.contains(keyOf(call)) || !owner_.tests_.contains(call.test)) continue;
      originals.push_back(&call);
      unseen.push_back(call);
    }
    const std::size_t before = replacements_.size();
    const std::vector<CandidateOutcome> outcomes =
        owner_.driver_.candidateOutcomes(owner_.subject_, candidate, unseen);
    for (std::size_t i = 0; i < outcomes.size(); ++i) add(*originals[i], outcomes[i]);
    return replacements_.size() > before;
  }

  const std::vector<Replacement>& all() const { return replacements_; }

  std::set<Hash> changedTests() const {
    std::set<Hash> tests;
    for (const Replacement& replacement : replacements_) tests.insert(replacement.call->test);
    return tests;
  }

  static Hash keyOf(const RecordedCall& call) {
    return hashText(wire::encode(call.inputs), hashText(wire::encode(call.before), call.test));
  }

private:
  const TestReruns& owner_;
  std::set<Hash> seen_;
  std::vector<Replacement> replacements_;
};

const recording::Rerun& TestReruns::run(const std::vector<Hash>& tests,
                                        std::span<const Replacement> replacements) {
  Hash key = hashText(wire::encode(tests));
  for (const Replacement& replacement : replacements)
    key = hashText(wire::encode(replacement.outputs), mix(key, Replacements::keyOf(*replacement.call)));
  if (const auto known = reruns_.find(key); known != reruns_.end()) return known->second;
  if (reruns_.size() == kMostReruns) throw notTried({Cause::TooManyReruns, {}, {}, kMostReruns});
  // Ctrl-C ends the run, so neither its outcome nor its failure means anything then.
  const auto stopIfInterrupted = [] {
    if (host::wasInterrupted()) throw driver::Halted{host::Halt::Interrupt};
  };
  try {
    recording::Rerun rerun = recording::substitute(program_, recordings_, subject_, replacements, tests);
    stopIfInterrupted();
    return reruns_[key] = std::move(rerun);
  } catch (const Unsupported& error) {
    stopIfInterrupted();
    throw notTried(error.reason);
  }
}

// Reruns the tests until the candidate has answered every call that they make, and returns those that pass.
std::set<Hash> TestReruns::passing(const FixCandidate& candidate, const std::vector<Hash>& tests,
                                   Replacements& replacements) {
  for (int round = 0; round < kMostRounds; ++round) {
    const recording::Rerun& rerun = run(tests, replacements.all());
    if (replacements.extend(candidate, rerun.others)) continue;
    std::set<Hash> passed;
    for (std::size_t i = 0; i < tests.size(); ++i) {
      if (rerun.outcomes[i] == TestOutcome::Passed) passed.insert(tests[i]);
    }
    return passed;
  }
  throw Unsupported(Reason{Cause::TestsKeepMakingCalls, {}, {}, kMostRounds});
}

// The valid tests are run even if the candidate agrees on all their recorded calls, since those are only a
// sample.
void TestReruns::checkValidTests(const FixCandidate& candidate, std::span<const RecordedCall> calls) {
  Replacements replacements(*this);
  replacements.extend(candidate, calls);
  const std::set<Hash> changed = replacements.changedTests();
  std::vector<Hash> tests;
  for (const auto& [key, classified] : tests_) {
    if (classified.status != TestStatus::Valid) continue;
    if (changed.contains(key) ||
        recording::canRunAgain(recordings_.commandOf(program_.codeBase(subject_).name, key)))
      tests.push_back(key);
  }
  const std::set<Hash> passed = passing(candidate, tests, replacements);
  for (const Hash test : replacements.changedTests()) {
    if (!passed.contains(test)) throw Unsupported(afterRerun(Cause::ValidTestFails, nameOf(test)));
  }
}

RerunResult TestReruns::retry(const FixCandidate& candidate, std::span<const RecordedCall> faultyCalls,
                              std::span<const CandidateOutcome> outcomes,
                              std::span<const RecordedCall> validCalls) try {
  Replacements replacements(*this);
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    if (tests_.at(faultyCalls[i].test).status == TestStatus::Failing)
      replacements.add(faultyCalls[i], outcomes[i]);
  }
  const std::set<Hash> changed = replacements.changedTests();
  if (changed.empty()) return {{}, {Cause::DiffersOnlyInFlaggedTests}};
  const std::vector<Hash> tests(changed.begin(), changed.end());
  std::set<Hash> fixed = passing(candidate, tests, replacements);
  if (fixed.empty()) return {{}, whyNotPassed(run(tests, replacements.all()).outcomes[0], nameOf(tests[0]))};

  // A test that is flaky, or that fails only after others, would make any clone look like a fix.
  const recording::Rerun& control = run(tests, {});
  const Hash example = *fixed.begin();
  for (std::size_t i = 0; i < tests.size(); ++i) {
    if (control.outcomes[i] == TestOutcome::Passed) fixed.erase(tests[i]);
  }
  if (fixed.empty()) return {{}, {Cause::TestPassesAnyway, {nameOf(example)}}};

  checkValidTests(candidate, validCalls);
  return {std::move(fixed), {}};
} catch (const Unsupported& error) {
  return {{}, error.reason};
}

}  // namespace saber::analysis::debug
