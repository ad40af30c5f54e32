#include "similarity/folding.h"

#include <algorithm>

#include "core/qualified_names.h"

namespace saber::similarity {
namespace {

constexpr int kCallDepth = 3;
// A function with more callers is a general helper, such as an allocator. Sharing it means nothing.
constexpr std::uint32_t kMostCallers = 16;
// Texts that share this much were written from one another.
constexpr double kRelatedText = 0.25;
constexpr double kCopiedText = 0.6;
// So were functions that execute instructions as alike as this, unless they are short or predicates.
constexpr double kCopiedTrace = 0.95;
constexpr std::uint32_t kSmallComplexity = 2;
constexpr std::size_t kTinyTokens = 30;
// Copies are near twins from this kappa on. Other functions must agree much more, or they only do related
// jobs.
constexpr double kKappaOfCopies = 0.5;
constexpr double kKappaOfOthers = 0.85;

// Whether one of the two has much code on which they never agree. Two encodings that write a small number as
// one byte agree on most inputs, and yet have little in common.
bool agreeOnLittleCode(const evidence::Comparison& comparison) {
  constexpr double kMostCode = 0.75;
  constexpr std::uint32_t kBranchesOfAFix = 2;
  return std::ranges::any_of(comparison.sides, [](const evidence::Side& side) {
    return side.shared.share() < kMostCode && side.shared.total - side.shared.covered > kBranchesOfAFix;
  });
}

// Two predicates that part only where their inputs are equal, as `<` and `<=` do.
bool areMirrorImages(const evidence::Comparison& comparison) {
  const auto excludesTies = [](const evidence::Clause& clause) {
    return clause.test.kind == evidence::InputTest::Kind::IsNotOther;
  };
  return comparison.distinctOutputs <= 2 && comparison.agreeWhen &&
         std::ranges::any_of(comparison.agreeWhen->clauses, excludesTies);
}

bool takesReals(const Program& program, FunctionId id) {
  return std::ranges::any_of(program.function(id).parameters, [&](const Parameter& parameter) {
    return program.type(id, parameter.type)->kind == TypeKind::Real;
  });
}

}  // namespace

bool agreeClosely(const evidence::Comparison& comparison) {
  return comparison.beyondChance.isBeyondChance() && comparison.beyondChance.kappa >= kKappaOfOthers &&
         !agreeOnLittleCode(comparison) && !areMirrorImages(comparison);
}

Folding::Folding(const Program& program, const SourceTexts& texts)
    : program_(program), texts_(texts), callerCounts_(program.functions().size()) {
  for (const FunctionId id : program.functions()) {
    for (const FunctionId callee : program.callees(id)) ++callerCounts_[indexOf(callee)];
  }
}

const std::set<FunctionId>& Folding::nearCallees(FunctionId id) const {
  const auto [entry, isNew] = nearCallees_.try_emplace(id);
  std::vector<FunctionId> level{id};
  for (int depth = 0; isNew && depth < kCallDepth; ++depth) {
    for (const FunctionId caller : std::exchange(level, {})) {
      for (const FunctionId callee : program_.callees(caller)) {
        if (callee != id && callerCounts_[indexOf(callee)] <= kMostCallers &&
            entry->second.insert(callee).second)
          level.push_back(callee);
      }
    }
  }
  return entry->second;
}

bool Folding::wraps(FunctionId caller, FunctionId callee) const {
  const auto callsIt = [&](FunctionId id) { return std::ranges::count(program_.callees(id), callee) > 0; };
  if (caller == callee || texts_.areLongCopies(caller, callee)) return false;
  return callsIt(caller) || std::ranges::any_of(program_.callees(caller), callsIt) ||
         nearCallees(caller).contains(callee);
}

bool Folding::areInOneFile(FunctionId one, FunctionId other) const {
  return &program_.codeBase(one) == &program_.codeBase(other) &&
         program_.function(one).file == program_.function(other).file;
}

bool Folding::areOverloads(FunctionId one, FunctionId other) const {
  const Function& first = program_.function(one);
  const Function& second = program_.function(other);
  const bool shareScope =
      first.file == second.file || (!first.isInternal && !second.isInternal && first.symbol != second.symbol);
  return shareScope && &program_.codeBase(one) == &program_.codeBase(other) &&
         withoutTemplateArguments(first.name) == withoutTemplateArguments(second.name);
}

bool Folding::haveSameTypes(FunctionId one, FunctionId other) const {
  const auto typesOf = [&](FunctionId id) {
    const Function& function = program_.function(id);
    std::multiset<std::string_view> types{program_.type(id, function.result)->name};
    if (function.takesObject()) types.insert(program_.type(id, function.owner)->name);
    for (const Parameter& parameter : function.parameters)
      types.insert(program_.type(id, parameter.type)->name);
    return types;
  };
  return typesOf(one) == typesOf(other);
}

bool Folding::leaveWorkToOneCallee(FunctionId one, FunctionId other) const {
  std::uint32_t shared = 0;
  for (const FunctionId callee : nearCallees(one)) {
    const Function& function = program_.function(callee);
    if (nearCallees(other).contains(callee) && function.trivial.empty()) shared += function.complexity;
  }
  return shared >= std::max(program_.function(one).complexity, program_.function(other).complexity);
}

std::optional<Fold> Folding::ofCopies(FunctionId one, FunctionId other) const {
  const Function& first = program_.function(one);
  const Function& second = program_.function(other);
  const bool shareCodeBase = &program_.codeBase(one) == &program_.codeBase(other);
  const bool shareFile = areInOneFile(one, other);
  const bool shareTemplate = shareFile && first.line == second.line && areOverloads(one, other) &&
                             texts_.areSame(one, other) && first.name != second.name;
  if (shareTemplate) return Fold::Instance;
  if (texts_.areLongCopies(one, other)) return std::nullopt;
  if (texts_[one].isFromMacro && texts_[other].isFromMacro) return Fold::Instance;
  if (areOverloads(one, other)) return Fold::Overload;
  if (wraps(one, other) || wraps(other, one) || (!first.forwardsTo.empty() && !second.forwardsTo.empty()))
    return Fold::Wrapper;
  const bool hasSameTypes = haveSameTypes(one, other);
  const bool areShort = std::max(texts_[one].bodyTokens, texts_[other].bodyTokens) < kFewestSameTokens;
  const bool nameOtherThings = areShort && texts_[one].names != texts_[other].names;
  if (shareFile && (!hasSameTypes || nameOtherThings) && texts_.similarity(one, other) >= kRelatedText)
    return Fold::Variant;
  // A class needs its own methods, so sharing a short one saves nothing.
  if (areShort && shareCodeBase && first.kind != FunctionKind::Free && second.kind != FunctionKind::Free &&
      std::max(first.complexity, second.complexity) <= kSmallComplexity)
    return Fold::Small;
  if (texts_.areSame(one, other) && (hasSameTypes || texts_[one].bodyTokens >= kFewestSameTokens))
    return std::nullopt;
  if (leaveWorkToOneCallee(one, other)) return Fold::SharedCallee;
  const bool areTiny =
      shareCodeBase && std::max(texts_[one].bodyTokens, texts_[other].bodyTokens) < kTinyTokens;
  if (!hasSameTypes && std::max(first.complexity, second.complexity) <= (areTiny ? kSmallComplexity : 1))
    return Fold::Small;
  return std::nullopt;
}

std::optional<Fold> Folding::ofPasted(FunctionId one, FunctionId other) const {
  if (const std::optional<Fold> fold = ofCopies(one, other)) return fold;
  const Function& first = program_.function(one);
  const Function& second = program_.function(other);
  const bool isRenamed = texts_.areSame(one, other) && first.layoutFreeHash == second.layoutFreeHash &&
                         first.references == second.references;
  if (areInOneFile(one, other) && !isRenamed && !texts_.areEvidentCopies(one, other)) return Fold::Variant;
  return std::nullopt;
}

std::optional<Fold> Folding::ofDiffering(FunctionId one, FunctionId other) const {
  if (const std::optional<Fold> fold = ofCopies(one, other)) return fold;
  const Function& first = program_.function(one);
  const Function& second = program_.function(other);
  if (texts_.areLongCopies(one, other)) return std::nullopt;
  // Their difference is one between their callees, and is reported there.
  if (std::max(first.complexity, second.complexity) == 1 && !nearCallees(one).empty() &&
      !nearCallees(other).empty())
    return Fold::Wrapper;
  if (!areInOneFile(one, other)) return std::nullopt;
  const auto isInstance = [](const Function& function) {
    return withoutTemplateArguments(function.name) != function.name;
  };
  const bool shareClass =
      first.kind != FunctionKind::Free && second.kind != FunctionKind::Free &&
      withoutTemplateArguments(qualifierOf(first.name)) == withoutTemplateArguments(qualifierOf(second.name));
  // Two methods of one class differ on purpose. So does a template, which serves many types, from its
  // neighbours.
  if (shareClass ||
      ((isInstance(first) || isInstance(second)) && texts_.similarity(one, other) < kCopiedText))
    return Fold::Variant;
  return std::nullopt;
}

std::optional<Fold> Folding::ofNearTwins(const Clone& twins) const {
  const evidence::Comparison& comparison = twins.comparison;
  if (const std::optional<Fold> fold = ofDiffering(twins.subject, twins.candidate)) return fold;
  if (areMirrorImages(comparison)) return Fold::Mirror;
  const bool isCopied = texts_.similarity(twins.subject, twins.candidate) >= kCopiedText;
  // On assumed state, functions that look at the same few fields agree without doing the same job.
  if ((comparison.isWitnessAssumed || agreeOnLittleCode(comparison)) && !isCopied) return Fold::Chance;
  // A function of integers and one of reals can be compared only on whole numbers.
  if (takesReals(program_, twins.subject) != takesReals(program_, twins.candidate) && !isCopied)
    return Fold::Chance;
  // A fix would have added a branch. Using another helper or constant is a choice.
  const bool nameOtherThings =
      isCopied && texts_[twins.subject].names != texts_[twins.candidate].names &&
      program_.function(twins.subject).complexity == program_.function(twins.candidate).complexity;
  if ((comparison.isWitnessAssumed || nameOtherThings) && areInOneFile(twins.subject, twins.candidate))
    return Fold::Variant;
  const evidence::Agreement& agreement = comparison.beyondChance;
  const bool runAlike = twins.trace >= kCopiedTrace && comparison.fewestAnswers > 2 &&
                        program_.function(twins.subject).complexity > kSmallComplexity;
  if (!agreement.isBeyondChance() ||
      agreement.kappa < (isCopied || runAlike ? kKappaOfCopies : kKappaOfOthers))
    return Fold::Chance;
  return std::nullopt;
}

}  // namespace saber::similarity
