#include "similarity/debug/trials.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"
#include "core/wire.h"
#include "profiler/driver/halted.h"

namespace saber::similarity {
namespace {

using profiler::Turn;
using profiler::Understudy;
using recording::Replacement;

// A test that feeds each result into the next call gets one call further with each run.
constexpr int kMostRounds = 12;
// For one subject. Few valid tests let many functions pass for clones, and each run may be slow.
constexpr std::size_t kMostReruns = 64;

// To follow the name of a test that failed when it was recorded.
std::string whyNotPassed(TestOutcome outcome) {
  if (outcome == TestOutcome::Skipped) return " is now skipped";
  if (outcome == TestOutcome::None)
    return " did not run again; set the variables that it needs, or record it again";
  return std::string(" still fails") + recording::rerunCaveat();
}

}  // namespace

// The replacements that make some tests see an understudy. It points to the calls that it is given.
class Trials::Script {
public:
  explicit Script(const Trials& trials) : trials_(trials) {}

  // Throws Unsupported if the test cannot be run with this turn.
  void add(const RecordedCall& call, const Turn& turn) {
    if (!seen_.insert(keyOf(call)).second) return;
    if (turn.showing == Turn::Showing::Fails) {
      throw Unsupported(fmt::format("in {} it {}", trials_.nameOf(call.test), turn.shown.outputs[1]));
    }
    if (turn.showing != Turn::Showing::Differs) return;
    if (!turn.whyNoOutputs.empty()) throw Unsupported("not tried: " + turn.whyNoOutputs);
    if (call.isWritten) {
      throw Unsupported(
          fmt::format("it differs on {}, which has no command to run", trials_.nameOf(call.test)));
    }
    replacements_.push_back({&call, turn.outputs});
  }

  // Whether any of them needs a replacement that it did not have.
  bool extend(const Understudy& understudy, std::span<const RecordedCall> calls) {
    std::vector<const RecordedCall*> originals;
    std::vector<RecordedCall> unseen;
    for (const RecordedCall& call : calls) {
      if (seen_.contains(keyOf(call)) || !trials_.tests_.contains(call.test)) continue;
      originals.push_back(&call);
      unseen.push_back(call);
    }
    const std::size_t before = replacements_.size();
    const std::vector<Turn> turns = trials_.profiler_.turns(trials_.subject_, understudy, unseen);
    for (std::size_t i = 0; i < turns.size(); ++i) add(*originals[i], turns[i]);
    return replacements_.size() > before;
  }

  const std::vector<Replacement>& replacements() const { return replacements_; }

  std::set<Hash> changedTests() const {
    std::set<Hash> tests;
    for (const Replacement& replacement : replacements_) tests.insert(replacement.call->test);
    return tests;
  }

  static Hash keyOf(const RecordedCall& call) {
    return hashText(wire::encode(call.inputs), hashText(wire::encode(call.before), call.test));
  }

private:
  const Trials& trials_;
  std::set<Hash> seen_;
  std::vector<Replacement> replacements_;
};

const recording::Rerun& Trials::run(const std::vector<Hash>& tests,
                                    std::span<const Replacement> replacements) {
  Hash key = hashText(wire::encode(tests));
  for (const Replacement& replacement : replacements)
    key = hashText(wire::encode(replacement.outputs), mix(key, Script::keyOf(*replacement.call)));
  if (const auto known = reruns_.find(key); known != reruns_.end()) return known->second;
  if (reruns_.size() == kMostReruns) {
    throw Unsupported(
        fmt::format("not tried: the tests were run {} times for clones that score higher", kMostReruns));
  }
  // Ctrl-C ends the run, so neither its outcome nor its failure means anything then.
  const auto stopIfInterrupted = [] {
    if (host::wasInterrupted()) throw profiler::Halted{host::Halt::Interrupt};
  };
  try {
    recording::Rerun rerun = recording::substitute(program_, recordings_, subject_, replacements, tests);
    stopIfInterrupted();
    return reruns_[key] = std::move(rerun);
  } catch (const Unsupported& reason) {
    stopIfInterrupted();
    throw Unsupported(std::string("not tried: ") + reason.what());
  }
}

// Until the understudy has answered every call that the tests then make.
std::set<Hash> Trials::passing(const Understudy& understudy, const std::vector<Hash>& tests, Script& script) {
  for (int round = 0; round < kMostRounds; ++round) {
    const recording::Rerun& rerun = run(tests, script.replacements());
    if (script.extend(understudy, rerun.others)) continue;
    std::set<Hash> passed;
    for (std::size_t i = 0; i < tests.size(); ++i) {
      if (rerun.outcomes[i] == TestOutcome::Passed) passed.insert(tests[i]);
    }
    return passed;
  }
  throw Unsupported(
      fmt::format("the tests still made new calls after {} runs with its outputs", kMostRounds));
}

// They are run even if it agrees on all their recorded calls, since those are only a sample.
void Trials::checkValidTests(const Understudy& understudy, std::span<const RecordedCall> calls) {
  Script script(*this);
  script.extend(understudy, calls);
  const std::set<Hash> changed = script.changedTests();
  std::vector<Hash> tests;
  for (const auto& [key, judged] : tests_) {
    if (judged.standing != Standing::Valid) continue;
    if (changed.contains(key) ||
        recording::canRunAgain(recordings_.commandOf(program_.codeBase(subject_).name, key)))
      tests.push_back(key);
  }
  const std::set<Hash> passed = passing(understudy, tests, script);
  for (const Hash test : script.changedTests()) {
    if (!passed.contains(test)) throw Unsupported(nameOf(test) + " then fails" + recording::rerunCaveat());
  }
}

Retrial Trials::retry(const Understudy& understudy, std::span<const RecordedCall> faultyCalls,
                      std::span<const Turn> turns, std::span<const RecordedCall> validCalls) try {
  Script script(*this);
  for (std::size_t i = 0; i < turns.size(); ++i) {
    if (tests_.at(faultyCalls[i].test).standing == Standing::Failing) script.add(faultyCalls[i], turns[i]);
  }
  const std::set<Hash> changed = script.changedTests();
  if (changed.empty()) return {{}, "it differs only in flagged tests, whose assertions are ignored"};
  const std::vector<Hash> tests(changed.begin(), changed.end());
  std::set<Hash> fixed = passing(understudy, tests, script);
  if (fixed.empty())
    return {{}, nameOf(tests[0]) + whyNotPassed(run(tests, script.replacements()).outcomes[0])};

  // A test that is flaky, or that fails only after others, would make a fix of anything.
  const recording::Rerun& control = run(tests, {});
  const Hash example = *fixed.begin();
  for (std::size_t i = 0; i < tests.size(); ++i) {
    if (control.outcomes[i] == TestOutcome::Passed) fixed.erase(tests[i]);
  }
  if (fixed.empty())
    return {{}, nameOf(example) + " now passes even with the subject's own outputs; record it again"};

  checkValidTests(understudy, validCalls);
  return {std::move(fixed), {}};
} catch (const Unsupported& reason) {
  return {{}, reason.what()};
}

}  // namespace saber::similarity
