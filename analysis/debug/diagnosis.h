// Looks for a fix for one suspect function, for `--use-case debug`. It finds clones that agree with the
// function in its passing (valid) tests, runs them on the calls that failing (faulty) tests made, and reruns
// those tests with the clones' outputs.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "analysis/debug/test_outcomes.h"
#include "analysis/policy.h"
#include "driver/driver.h"
#include "evidence/fix_search.h"

namespace saber::analysis::debug {

// A clone, with how it did on each of the faulty calls.
struct TriedClone {
  similarity::Clone clone;
  std::vector<evidence::CandidateOutcome> outcomes;
  std::set<Hash> fixed;  // the failing tests that pass with its outputs
  // Its `onFaulty` is not yet Fixes, because whether a fix is complete depends on the other suspects.
  FixTrial trial;
};

enum class Search : std::uint8_t { None, ForClones };

struct Diagnosis {
  Suspect suspect;  // without `calls` and `lackedProperties`, which depend on the clones that are listed
  std::map<Hash, ClassifiedTest> tests;
  std::vector<RecordedCall> faultyCalls;
  std::vector<TriedClone> clones;
  std::optional<host::Halt> halt;  // what stopped it before all its clones were tried
};

// `subject` is any function that a faulty test called, whether or not it could be analysed.
Diagnosis diagnose(const Query& query, driver::Driver& driver, const store::Recordings& recordings,
                   const TestOutcomes& outcomes, FunctionId subject, Search search);

}  // namespace saber::analysis::debug
