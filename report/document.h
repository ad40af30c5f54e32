// The result of a run (functions, clones, groups and so on) with its evidence already turned into display
// text. Every output format renders a Document, and the last one is saved in the workspace. It refers to
// nothing outside itself. Its types, and those that they hold, are part of the workspace's format.
//
// A subject is a function that the user asked about, and a candidate is a possible clone of it. A witness is
// an input on which the two differ. Near twins differ on only a few inputs.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/result.h"
#include "catalogue/label.h"
#include "core/unit.h"
#include "evidence/comparison.h"
#include "evidence/study.h"
#include "host/budget.h"
#include "metamorphic/property.h"
#include "similarity/verdict.h"

namespace saber::report {

using analysis::Exclusion;
using analysis::FaultyCall;
using analysis::FaultyTest;
using analysis::FeatureSite;
using analysis::OnFaulty;
using analysis::Undone;
using analysis::UseCase;
using similarity::ClassMatch;
using similarity::Domain;
using similarity::FindingKind;
using similarity::Fold;
using similarity::GroupMember;
using similarity::Verdict;

enum class Status : std::uint8_t {
  Analysed,
  Trivial,
  Skipped,
  Untried,  // only in a listing: it was not run, and nothing is known to prevent that
};

// The source lines and the trace that a report shows for a function. They are kept only for functions that a
// finding names.
struct Exhibit {
  std::uint32_t firstLine = 0;
  std::vector<std::string> lines;       // as they were indexed; none if the file could not be read
  std::vector<std::uint32_t> linesRun;  // the lines that its traced calls ran, sorted
  traces::Graph trace;                  // the largest trace of one call
  SABER_SERIALIZE(firstLine, lines, linesRun, trace)
};

// A source line that has branches.
struct BranchLine {
  std::uint32_t line = 0;
  bool isAllTaken = true;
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
  std::string cure;                       // what the user can do if it is skipped
  Exclusion exclusion = Exclusion::None;  // such a function is trivial or skipped, and is not run
  bool isSubject = false;
  bool varies = false;  // identical calls gave different results
  std::uint64_t calls = 0;
  std::int64_t work = 0;  // a deterministic measure of the time that its study took
  std::array<std::uint32_t, evidence::kInputOriginCount> origins{};  // how many test inputs have each origin
  std::uint32_t replayed = 0;  // recorded calls that gave their recorded outputs again
  std::uint32_t dropped = 0;   // recorded calls that did not

  evidence::Coverage coverage;  // of its own branches
  std::vector<Branch> branches;
  std::vector<bool> taken;  // for each of `branches`
  std::vector<metamorphic::Property> properties;
  Exhibit exhibit;
  bool isNew = false;  // it is the reason why a finding is not in the baseline

  // In order of line.
  std::vector<BranchLine> branchLines() const;

  template <class Archive>
  void serialize(Archive& archive, unsigned version) {
    static_assert(evidence::kInputOriginCount == 5, "a longer `origins` needs a new class version");
    archive & id & name & signature & codeBase & file & path & line & endLine & complexity & status & reason;
    archive & isSubject & varies & calls & coverage & branches & taken & properties & replayed & dropped;
    archive & exhibit & exclusion & isNew;
    if (version >= 1) archive & cure & work & origins;
  }
};

// One dimension of similarity.
struct Score {
  std::optional<double> value;
  std::string whyNone;
  SABER_SERIALIZE(value, whyNone)
};

// What a clone gives on the input of a FaultyCall.
struct FaultyOutput {
  std::string text;      // `0`, `reads out of bounds`, `cannot take this input`
  bool differs = false;  // it completed, with other outputs than the subject
  SABER_SERIALIZE(text, differs)
};

// For the debug use case: how a clone did in its subject's place.
struct ShownTrial {
  std::vector<FaultyOutput> outputs;    // one for each of the Suspect's `calls`
  std::vector<std::string> fixedTests;  // the failing tests that pass with its outputs
  std::string whyNoFix;                 // if it only differs: "Shop.Total still fails"
  SABER_SERIALIZE(outputs, fixedTests, whyNoFix)
};

// The names of two corresponding inputs or outputs: {"p.name", "in"}.
using ShownLink = std::array<std::string, 2>;

struct ShownCall {
  std::array<std::string, 2> inputs;   // `text = "a", n = 2`
  std::array<std::string, 2> outputs;  // `3`, `values = {1, 2}`, "throws std::range_error"
  SABER_SERIALIZE(inputs, outputs)
};

struct ShownCaveat {
  evidence::CaveatKind kind{};
  ShownCall call;
  SABER_SERIALIZE(kind, call)
};

// The members of ShownSide and ShownComparison are explained in evidence::Side and evidence::Comparison.
struct ShownSide {
  evidence::Coverage shared;
  evidence::Coverage own;
  bool handlesMore = false;
  std::optional<ShownCall> extraInput;
  std::vector<ShownCaveat> caveats;
  std::vector<std::string> unmatchedInputs;
  std::vector<std::string> unmatchedOutputs;

  template <class Archive>
  void serialize(Archive& archive, unsigned version) {
    // The stored format has room for these, but no report uses them.
    double unusedSum = 0;
    std::uint32_t unusedCount = 0;
    std::string unusedText;
    std::optional<ShownCall> fault;  // version 0 has no other caveats
    archive & unusedSum & unusedCount & shared & own & handlesMore;
    if (version == 0) archive & fault;
    archive & unmatchedInputs & unmatchedOutputs & unusedText & unusedSum & unusedCount;
    if (version >= 1) archive & extraInput & caveats;
    if (fault) caveats = {{evidence::CaveatKind::Fault, *fault}};
  }
};

struct ShownComparison {
  std::string whyNoMapping;  // empty if there is a mapping; otherwise nothing below is set
  std::vector<ShownLink> inputs;
  std::vector<ShownLink> outputs;
  std::array<ShownSide, 2> sides;
  std::uint64_t agreed = 0;
  std::uint32_t distinctInputs = 0;
  std::uint32_t distinctOutputs = 0;
  double agreement = 0;
  bool searched = false;

  std::vector<ShownCall> samples;
  std::optional<ShownCall> witness;
  bool isWitnessAssumed = false;
  evidence::Likeness likeness = evidence::Likeness::None;
  std::optional<ShownCall> deeperWitness;
  std::uint32_t fewestAnswers = 0;
  evidence::Agreement beyondChance;
  std::string agreeWhen;  // `n >= 1`, with the subject's names; or empty
  std::string swap;       // a sentence, or empty
  std::optional<evidence::Proof> proof;
  bool isMappingObvious = true;  // parameters are paired in order, and results with results

  bool mapped() const { return whyNoMapping.empty(); }
  bool whole() const {
    const auto complete = [](const ShownSide& side) {
      return side.unmatchedInputs.empty() && side.unmatchedOutputs.empty();
    };
    return mapped() && complete(sides[0]) && complete(sides[1]);
  }

  template <class Archive>
  void serialize(Archive& archive, unsigned version) {
    // The stored format has room for these, but no report uses them.
    std::uint64_t unusedCount = 0;
    std::array<bool, 2> unusedFlags{};
    std::optional<double> unusedScore;
    archive & whyNoMapping & inputs & outputs & sides & unusedCount & agreed & distinctInputs;
    archive & distinctOutputs & agreement & searched& unusedFlags[0] & unusedFlags[1] & samples & witness;
    archive & likeness & deeperWitness & unusedScore;
    if (version >= 1) archive & fewestAnswers;
    if (version >= 2) archive & isWitnessAssumed;
    if (version >= 3) archive & beyondChance & agreeWhen & swap & proof & isMappingObvious;
  }
};

struct ShownJudgement {
  Verdict verdict = Verdict::Inconclusive;
  Domain domain = Domain::Same;
  std::string reason;  // why it is inconclusive, or empty

  bool agrees() const { return verdict == Verdict::Equivalent || verdict == Verdict::Compatible; }
  SABER_SERIALIZE(verdict, domain, reason)
};

// In every array of two, here and in `evidence`, the subject comes first.
struct ShownClone {
  FunctionId subject{};
  FunctionId candidate{};

  double score = 0;
  Score io;
  Score trace;
  Score metamorphic;
  ShownJudgement judgement;  // its domain is the candidate's

  // The mapping, witness, caveats, samples and coverage. Empty if `through` is set.
  ShownComparison evidence;
  // Set if the two were not run together. The verdict is then inferred through this third function, which is
  // equivalent to one of them on the same inputs.
  std::optional<FunctionId> through;

  std::vector<std::string> sharedProperties;              // "shuffle => equal"
  std::array<std::vector<std::string>, 2> ownProperties;  // those that the other lacks
  std::optional<similarity::Part> part;
  // The call of the candidate to write in place of a call of the subject, if there is one.
  std::string replacement;
  std::optional<OnFaulty> onFaulty;
  ShownTrial trial;    // if `onFaulty` is set
  bool isNew = false;  // near twins that the baseline does not hold
  SABER_SERIALIZE(subject, candidate, score, io, trace, metamorphic, judgement, evidence, through,
                  sharedProperties, ownProperties, part, replacement, onFaulty, trial, isNew)
};

struct ShownGroup {
  std::vector<GroupMember> members;       // in order of index
  Verdict verdict = Verdict::Equivalent;  // compatible if any two members are only compatible
  std::uint64_t agreed = 0;               // agreeing calls in the comparison that had the fewest
  std::vector<ShownClone> caveats;        // comparisons that found a caveat or another domain
  bool isNew = false;                     // the baseline does not hold all of it
  SABER_SERIALIZE(members, verdict, agreed, caveats, isNew)
};

struct ShownFinding {
  similarity::FindingSummary summary;
  std::vector<ShownClone> pairs;  // members that were run side by side
  bool isNew = false;             // the baseline does not hold all of it

  // The pair whose verdict is furthest from `equivalent`, or null if none was run.
  const ShownClone* weakestPair() const;
  SABER_SERIALIZE(summary, pairs, isNew)
};

// A subject of the debug use case. Its clones are in `Document::clones`: those that fix it, those that
// differ, then those that share its fault, and in each of the three the simplest first.
struct ShownSuspect {
  FunctionId function{};
  double suspiciousness = 0;                  // the Ochiai coefficient, from 0 to 1
  std::vector<std::string> faultyTests;       // those that called it
  std::uint32_t validTests = 0;               // how many other tests called it
  std::uint32_t validInputs = 0;              // their distinct inputs, on which its clones were found
  std::vector<FaultyCall> calls;              // a few; first those on which the best clones differ
  std::vector<std::string> lackedProperties;  // properties that its clones have: "shuffle => equal"
  std::string whyNoClones;                    // if it has none
  SABER_SERIALIZE(function, suspiciousness, faultyTests, validTests, validInputs, calls, lackedProperties,
                  whyNoClones)
};

// A library function that a finding names.
struct LibraryFunction {
  FunctionEntry function;  // the wrapper that was run, under the library function's name
  catalogue::Label label;
  SABER_SERIALIZE(function, label)
};

struct CodeBaseEntry {
  std::string name;
  std::string root;
  std::vector<FailedFile> failures;
  SABER_SERIALIZE(name, root, failures)
};

enum class Freshness : std::uint8_t {
  Current,
  Edited,   // edited since it was indexed
  Deleted,  // deleted since it was indexed
  Absent,   // missing even when it was indexed, as the file of a #line may be
};

// A file that defines functions.
struct SourceFile {
  std::string path;  // absolute
  Hash digest = 0;   // as it was indexed
  Freshness freshness = Freshness::Current;
  SABER_SERIALIZE(path, digest, freshness)
};

// For the refactor use case: a function that behaves like the subject, but cannot be put in its place.
struct RejectedReplacement {
  FunctionId subject{};
  FunctionId candidate{};
  std::string reason;
  SABER_SERIALIZE(subject, candidate, reason)
};

struct Document {
  UseCase useCase = UseCase::Baseline;
  similarity::Scoring scoring;
  std::vector<CodeBaseEntry> codeBases;
  std::vector<FunctionEntry> functions;  // all of the program's, in its order
  // Their ids follow those of `functions`. Only the pairs of library findings refer to them.
  std::vector<LibraryFunction> libraryFunctions;

  std::vector<ShownFinding> findings;  // ranked
  std::vector<ShownFinding> folded;
  std::vector<ShownGroup> groups;     // largest first
  std::vector<ShownClone> nearTwins;  // each pair once, closest first
  std::vector<ShownClone> clones;     // a subject's are consecutive, best first
  std::vector<RejectedReplacement> rejections;
  std::vector<ClassMatch> classes;
  std::vector<FeatureSite> sites;  // best first
  std::vector<FaultyTest> faultyTests;
  std::vector<ShownSuspect> suspects;  // those with a fix first, then the most suspicious
  analysis::Stats stats;
  std::optional<Undone> undone;
  std::string project;            // the absolute folder that reports give paths relative to
  std::vector<SourceFile> files;  // in order of path
  std::string baseline;           // the file that findings were checked against, or empty

  const FunctionEntry& function(FunctionId id) const {
    const std::size_t index = indexOf(id);
    return index < functions.size() ? functions[index] : libraryFunctions[index - functions.size()].function;
  }
  // Null unless it is a library finding.
  const LibraryFunction* libraryOf(const ShownFinding& finding) const;
  std::size_t count(Status status) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned version) {
    archive & useCase & scoring & codeBases & functions & groups & nearTwins & clones & classes & sites;
    archive & faultyTests & suspects & stats & undone & project & files & baseline;
    if (version >= 1) archive & findings & folded;
    if (version >= 2) archive & rejections;
    if (version >= 3) archive & libraryFunctions;
  }
};

// The names that JSON and the command line use.
std::string_view nameOf(UseCase useCase);
std::string_view nameOf(Status status);
std::string_view nameOf(Exclusion exclusion);
std::string_view nameOf(evidence::InputOrigin origin);
std::string_view nameOf(Verdict verdict);
std::string_view nameOf(Domain domain);

std::string_view nameOf(evidence::CaveatKind kind);
std::string_view nameOf(host::Halt halt);
std::string_view nameOf(OnFaulty onFaulty);
std::string_view nameOf(Freshness freshness);
std::string_view nameOf(FindingKind kind);
std::string_view nameOf(Fold fold);
std::string_view nameOf(evidence::Proof::Kind kind);

}  // namespace saber::report
