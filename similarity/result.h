// All that a run found. It refers to nothing outside itself, so it can be saved and rendered later.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/unit.h"
#include "host/budget.h"
#include "metamorphic/property.h"
#include "profiler/evidence/comparison.h"
#include "similarity/settings.h"
#include "similarity/verdict.h"

namespace saber::similarity {

// An index into `Result::functions`.
enum class FunctionIndex : std::uint32_t {};

enum class Status : std::uint8_t {
  Analysed,
  Trivial,
  Skipped,
  Untried,  // only in a listing: nothing is known to keep it from running
};

// What a reader is shown of a function. Only those that a finding names keep one.
struct Exhibit {
  std::uint32_t firstLine = 0;
  std::vector<std::string> lines;       // as they were indexed; none if the file could not be read
  std::vector<std::uint32_t> linesRun;  // by its traced calls, sorted
  traces::Graph trace;                  // of the richest call

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & firstLine & lines & linesRun & trace;
  }
};

struct FunctionEntry {
  std::string id;
  std::string name;
  std::string signature;
  std::string codeBase;
  std::string file;  // relative to the code base's root, if it lies below it
  std::string path;  // absolute
  std::uint32_t line = 0;
  std::uint32_t endLine = 0;
  std::uint32_t complexity = 1;

  Status status = Status::Untried;
  std::string reason;                     // why it is trivial or skipped
  Exclusion exclusion = Exclusion::None;  // such a function is trivial or skipped, and is not run
  bool isSubject = false;
  bool varies = false;  // identical calls gave different results
  std::uint64_t calls = 0;
  std::uint32_t replayed = 0;  // recorded calls that gave their recorded outputs again
  std::uint32_t dropped = 0;   // and those that did not

  profiler::Coverage coverage;  // of its own branches
  std::vector<Branch> branches;
  std::vector<bool> taken;  // for each of `branches`
  std::vector<metamorphic::Property> properties;
  Exhibit exhibit;
  bool isNew = false;  // it is what makes a finding new

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & id & name & signature & codeBase & file & path & line & endLine & complexity & status & reason;
    archive & isSubject & varies & calls & coverage & branches & taken & properties & replayed & dropped;
    archive & exhibit & exclusion & isNew;
  }
};

// One dimension of similarity.
struct Score {
  std::optional<double> value;
  std::string whyNone;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & value & whyNone;
  }
};

// One function of a pair works like some lines of the other.
struct Part {
  FunctionIndex inside{};  // the larger function
  std::uint32_t firstLine = 0;
  std::uint32_t lastLine = 0;
  double similarity = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & inside & firstLine & lastLine & similarity;
  }
};

enum class OnFaulty : std::uint8_t { Same, Differs, Fixes };

// What a clone gives on the input of a FaultyCall.
struct FaultyOutput {
  std::string text;      // `0`, `reads out of bounds`, `cannot take this input`
  bool differs = false;  // it completed, and not as the subject did

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & text & differs;
  }
};

// For the debug use case: how a clone did in its subject's place.
struct Trial {
  std::vector<FaultyOutput> outputs;    // one for each of the Suspect's `calls`
  std::vector<std::string> fixedTests;  // the failing tests that pass with its outputs
  std::string whyNoFix;                 // if it only differs: "Shop.Total still fails"

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & outputs & fixedTests & whyNoFix;
  }
};

// In every array of two, here and in `evidence`, the subject comes first.
struct Clone {
  FunctionIndex subject{};
  FunctionIndex candidate{};

  double score = 0;
  Score io;
  Score trace;
  Score metamorphic;
  Judgement judgement;  // its domain is the candidate's

  // The mapping, witness, faults, samples and coverage. Empty if `through` is set.
  profiler::Comparison evidence;
  // The two were not run side by side: the verdict follows from that on this function, which is equivalent to
  // one of them on the same domain.
  std::optional<FunctionIndex> through;

  std::vector<std::string> sharedProperties;              // "shuffle => equal"
  std::array<std::vector<std::string>, 2> ownProperties;  // those that the other lacks
  std::optional<Part> part;
  std::string
      replacement;  // the call of the candidate to write in place of one of the subject, if there is one
  std::optional<OnFaulty> onFaulty;
  Trial trial;         // if `onFaulty` is set
  bool isNew = false;  // near twins that the baseline does not hold

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & subject & candidate & score & io & trace & metamorphic & judgement & evidence & through;
    archive & sharedProperties & ownProperties & part & replacement & onFaulty & trial & isNew;
  }
};

struct GroupMember {
  FunctionIndex function{};
  std::optional<FunctionIndex> merelyCalls;  // another member
  profiler::Coverage coverage;               // of its own branches, in calls on which it agreed with a member

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & function & merelyCalls & coverage;
  }
};

struct Group {
  std::vector<GroupMember> members;       // in order of index
  Verdict verdict = Verdict::Equivalent;  // compatible if any two members are only that
  std::uint64_t agreed = 0;               // inputs, in the comparison that had the fewest
  std::vector<Clone> caveats;             // comparisons that found a fault or another domain
  bool isNew = false;                     // the baseline does not hold all of it

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & members & verdict & agreed & caveats & isNew;
  }
};

struct ClassMatch {
  std::string subject;
  std::string candidate;
  std::array<std::string, 2> codeBases;
  double similarity = 0;
  double lcom = 0;                                    // the candidate's
  std::vector<std::array<FunctionIndex, 2>> methods;  // the pairs that are clones

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & subject & candidate & codeBases & similarity & lcom & methods;
  }
};

// For the feature use case: a file that holds clones of the subjects.
struct FeatureSite {
  std::string codeBase;
  std::string file;
  double score =
      0;  // the mean over all subjects of the best score there, 0 for a subject with no clone there
  std::vector<std::array<FunctionIndex, 2>> matches;  // each subject that has a clone there, with its best

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & codeBase & file & score & matches;
  }
};

// For the debug use case: a test that fails, or that passes but that the user says is wrong.
struct FaultyTest {
  std::string name;
  std::string codeBase;
  bool isFlagged = false;  // by `--faulty`, so its assertions are ignored

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & name & codeBase & isFlagged;
  }
};

// A call that a faulty test made.
struct FaultyCall {
  std::string test;
  std::string input;   // `a = {}, b = {}`
  std::string output;  // the subject's: `nan`, `reads out of bounds`

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & test & input & output;
  }
};

// A subject of the debug use case. Its clones are in `Result::clones`: those that fix it, those that differ,
// then those that share its fault, and in each of the three the simplest first.
struct Suspect {
  FunctionIndex function{};
  double suspiciousness = 0;                  // the Ochiai coefficient, from 0 to 1
  std::vector<std::string> faultyTests;       // that called it
  std::uint32_t validTests = 0;               // likewise
  std::uint32_t validInputs = 0;              // distinct ones of those tests, on which its clones were found
  std::vector<FaultyCall> calls;              // a few; first those on which the best clones differ
  std::vector<std::string> lackedProperties;  // that its clones have: "shuffle => equal"
  std::string whyNoClones;                    // if it has none

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & function & suspiciousness & faultyTests & validTests & validInputs & calls;
    archive & lackedProperties & whyNoClones;
  }
};

struct CodeBaseEntry {
  std::string name;
  std::string root;
  std::vector<FailedFile> failures;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & name & root & failures;
  }
};

enum class Freshness : std::uint8_t {
  Current,
  Edited,   // since it was indexed
  Deleted,  // likewise
  Absent,   // even then, as the file of a #line may be
};

// A file that defines functions.
struct SourceFile {
  std::string path;  // absolute
  Hash digest = 0;   // as it was indexed
  Freshness freshness = Freshness::Current;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & path & digest & freshness;
  }
};

struct Stats {
  std::uint64_t executions = 0;
  std::uint64_t pairs = 0;  // that were compared
  double seconds = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & executions & pairs & seconds;
  }
};

// What a run that was cut short did not get to.
struct Undone {
  host::Halt cause{};
  std::uint64_t functions = 0;
  std::uint64_t pairs = 0;  // of those proposed so far

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & cause & functions & pairs;
  }
};

struct Result {
  UseCase useCase = UseCase::Baseline;
  Scoring scoring;
  std::vector<CodeBaseEntry> codeBases;
  std::vector<FunctionEntry> functions;  // all of the program's, in its order

  std::vector<Group> groups;     // largest first
  std::vector<Clone> nearTwins;  // each pair once, closest first
  std::vector<Clone> clones;     // a subject's are consecutive, best first
  std::vector<ClassMatch> classes;
  std::vector<FeatureSite> sites;  // best first
  std::vector<FaultyTest> faultyTests;
  std::vector<Suspect> suspects;  // those with a fix first, then the most suspicious
  Stats stats;
  std::optional<Undone> undone;
  std::string project;            // the absolute folder that reports give paths relative to
  std::vector<SourceFile> files;  // in order of path
  std::string baseline;           // the file that findings were checked against, or empty

  const FunctionEntry& function(FunctionIndex index) const {
    return functions[static_cast<std::size_t>(index)];
  }
  std::size_t count(Status status) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & useCase & scoring & codeBases & functions & groups & nearTwins & clones & classes & sites;
    archive & faultyTests & suspects & stats & undone & project & files & baseline;
  }
};

// As JSON and the command line spell them.
std::string_view nameOf(UseCase useCase);
std::string_view nameOf(Status status);
std::string_view nameOf(Exclusion exclusion);
std::string_view nameOf(Verdict verdict);
std::string_view nameOf(Domain domain);
std::string_view nameOf(host::Halt halt);
std::string_view nameOf(OnFaulty onFaulty);
std::string_view nameOf(Freshness freshness);

}  // namespace saber::similarity
