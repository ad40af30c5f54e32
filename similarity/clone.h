// What detection finds: clones, groups of functions that behave the same, and classes that are alike.
// In every array of two, the subject (the function that was asked about) comes first.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "similarity/verdict.h"

namespace saber::similarity {

// How much each of the three scores counts towards the total. Only their proportions matter.
struct Weights {
  double io = 1;
  double trace = 1;
  double metamorphic = 1;
  SABER_SERIALIZE(io, trace, metamorphic)
};

// The parameters from which scores are computed.
struct Scoring {
  Weights weights;  // they sum to 1
  double threshold = 0;
  double relevanceRatio = 0;
  SABER_SERIALIZE(weights, threshold, relevanceRatio)
};

// One function of a pair works like some lines of the other.
struct Part {
  FunctionId inside{};  // the larger function
  std::uint32_t firstLine = 0;
  std::uint32_t lastLine = 0;
  double similarity = 0;
  SABER_SERIALIZE(inside, firstLine, lastLine, similarity)
};

// A candidate function with its scores and verdict against a subject.
struct Clone {
  FunctionId subject{};
  FunctionId candidate{};

  double score = 0;
  // Each is missing if there was nothing to measure it on.
  std::optional<double> io;
  std::optional<double> trace;
  std::optional<double> metamorphic;

  Judgement judgement;                  // it has the subject first, so its domain is the candidate's
  evidence::Comparison comparison;      // empty if `through` is set
  evidence::SideIndex subjectSide = 0;  // the subject's side in `comparison`
  // Set if the two were not run together. The verdict is then inferred through this third function, which is
  // equivalent to one of them on the same inputs.
  std::optional<FunctionId> through;

  std::vector<std::string> sharedProperties;              // metamorphic relations, such as "shuffle => equal"
  std::array<std::vector<std::string>, 2> ownProperties;  // those that the other function lacks
  std::optional<Part> part;
};

struct GroupMember {
  FunctionId function{};
  std::optional<FunctionId> merelyCalls;  // another member, if this function only forwards to that one
  evidence::Coverage coverage;  // how many of its own branches were taken in calls that agreed with a member
  SABER_SERIALIZE(function, merelyCalls, coverage)
};

// Functions that all behave the same.
struct Group {
  std::vector<GroupMember> members;       // in order of id
  Verdict verdict = Verdict::Equivalent;  // compatible if any two members are only compatible
  std::uint64_t agreed = 0;    // the number of agreeing calls in the comparison that had the fewest
  std::vector<Clone> caveats;  // comparisons that found a fault, or that one handles more inputs
};

// The numbers of the next two enums are stored: add at the end.
enum class FindingKind : std::uint8_t { Duplicate, NearTwin, Pasted, Library };

// Why a finding is not worth listing.
enum class Fold : std::uint8_t {
  Instance,      // one macro or template writes them
  Overload,      // they have one name
  Wrapper,       // one is built on the other, or both only pass their arguments on
  SharedCallee,  // they leave the work to one function
  Variant,       // they were written side by side, for different types or cases
  Small,         // they are too short to be worth sharing
  Mirror,        // they differ as `<` and `<=` do
  Chance,        // they do not agree enough to be twins
  OneLine,       // it does what a library function does, but is as short as a call
};

// What a finding is, apart from its evidence.
struct FindingSummary {
  FindingKind kind{};
  std::vector<FunctionId> members;
  // What removing the copies would save.
  std::uint32_t complexity = 0;
  std::uint32_t lines = 0;
  std::optional<Fold> fold;
  // For near twins: the one that looks like the other with a fix added.
  std::optional<FunctionId> fixedCopy;
  double textSimilarity = 0;  // of the first two members
  SABER_SERIALIZE(kind, members, complexity, lines, fold, fixedCopy, textSimilarity)
};

// Functions that a maintainer should see together.
struct Finding {
  FindingSummary summary;
  std::vector<Clone> pairs;  // comparisons of members that were run together
};

// Two classes whose methods are clones of each other.
struct ClassMatch {
  std::string subject;
  std::string candidate;
  std::array<std::string, 2> codeBases;
  double similarity = 0;
  double lcom = 0;                                 // the candidate's lack of cohesion, from 0 to 1
  std::vector<std::array<FunctionId, 2>> methods;  // the pairs that are clones
  SABER_SERIALIZE(subject, candidate, codeBases, similarity, lcom, methods)
};

}  // namespace saber::similarity
