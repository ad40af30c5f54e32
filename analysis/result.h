// All that one run of `detect`, `compare` or `list` found, as data. report/ turns it into words. It refers to
// the Program and to the studies in the Driver, which must outlive it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/settings.h"
#include "evidence/fix_search.h"
#include "host/budget.h"
#include "similarity/clone.h"

namespace saber::analysis {

struct FunctionResult {
  Exclusion exclusion = Exclusion::None;  // an excluded function is not run
  bool isSubject = false;
  const evidence::Study* study = nullptr;  // null if it was not run

  bool isAnalysed() const { return study != nullptr && study->analysed(); }
};

// For the feature use case: a file that holds clones of the subjects.
struct FeatureSite {
  std::string codeBase;
  std::string file;
  // The mean, over all subjects, of the best score in this file. A subject with no clone here counts as 0.
  double score = 0;
  std::vector<std::array<FunctionId, 2>> matches;  // each subject that has a clone here, with its best clone
  SABER_SERIALIZE(codeBase, file, score, matches)
};

// For the debug use case: a test that fails, or one that passes but that the user says is wrong.
struct FaultyTest {
  std::string name;
  std::string codeBase;
  bool isFlagged = false;  // by `--faulty`, so its assertions are ignored
  SABER_SERIALIZE(name, codeBase, isFlagged)
};

// How a clone behaves on the inputs of the faulty tests, compared with its subject. The numeric values
// are stored in workspaces, so add new ones at the end.
enum class OnFaulty : std::uint8_t { Same, Differs, Fixes };

// For the debug use case: how a clone did in its subject's place.
struct FixTrial {
  OnFaulty onFaulty = OnFaulty::Differs;
  std::vector<evidence::CandidateOutcome> outcomes;  // one for each of the Suspect's `calls`
  std::vector<std::string> fixedTests;               // the failing tests that pass with its outputs
  Reason whyNoFix;                                   // set if it differs but is no fix
};

// A call that a faulty test made, with its recorded values as source text.
struct FaultyCall {
  std::string test;
  std::string input;   // `a = {}, b = {}`
  std::string output;  // `NAN`
  SABER_SERIALIZE(test, input, output)
};

// For the debug use case: a function that a faulty test called. Its clones are in `Result::clones`: those
// that fix it, those that differ, and those that share its fault, in each class the simplest first.
struct Suspect {
  FunctionId function{};
  double suspiciousness = 0;             // the Ochiai coefficient, from 0 to 1
  std::vector<std::string> faultyTests;  // those that called it
  std::uint32_t validTests = 0;          // how many other tests called it
  std::uint32_t validInputs = 0;         // the distinct inputs of those tests, on which its clones were found
  std::vector<FaultyCall> calls;         // a few; first those on which the best clones differ
  std::vector<std::string> lackedProperties;  // metamorphic relations that its clones have
  Reason whyNoClones;
  std::map<FunctionId, FixTrial> trials;  // by clone
};

struct Stats {
  std::uint64_t executions = 0;
  std::uint64_t pairs = 0;  // how many were compared
  double seconds = 0;
  // A worker or the solver died, perhaps from outside, so another run may find more. This is not stored.
  bool hasLostJobs = false;
  SABER_SERIALIZE(executions, pairs, seconds)
};

// How much work was left when a limit or Ctrl-C stopped the run.
struct Undone {
  host::Halt cause{};
  std::uint64_t functions = 0;
  std::uint64_t pairs = 0;  // of those that had been proposed by then
  SABER_SERIALIZE(cause, functions, pairs)
};

struct Result {
  UseCase useCase = UseCase::Baseline;
  similarity::Scoring scoring;
  std::vector<FunctionResult> functions;  // by FunctionId

  std::vector<similarity::Group> groups;      // largest first
  std::vector<similarity::Finding> findings;  // ranked, with the folded ones last
  std::vector<similarity::Clone> nearTwins;   // each pair once, closest first
  std::vector<similarity::Clone> clones;      // those of one subject are consecutive, best first
  std::vector<similarity::ClassMatch> classes;
  std::vector<FeatureSite> sites;  // best first
  std::vector<FaultyTest> faultyTests;
  std::vector<Suspect> suspects;  // those with a fix first, then the most suspicious
  Stats stats;
  std::optional<Undone> undone;
};

}  // namespace saber::analysis
