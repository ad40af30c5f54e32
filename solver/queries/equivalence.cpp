#include "solver/queries/equivalence.h"

#include <map>

#include "solver/queries/prover.h"
#include "solver/refusal.h"

namespace saber::solver {
namespace {

// In instructions as clang emits them. Larger functions would not fit the encoder even when simplified.
constexpr unsigned kLargestSubject = 10'000;

// Returns nothing unless paired parameters, and the results, have types in which equal bytes are equal
// values.
std::optional<ArgumentMap> pairArguments(const SubjectPair& subjects) {
  const Signature& first = subjects.first.signature;
  const Signature& second = subjects.second.signature;
  const llvm::Function& function = subjects.first.function;
  if (function.isVarArg() || subjects.second.function.isVarArg() || !first.abi.refusal.empty() ||
      !second.abi.refusal.empty())
    return arePairedByPosition(subjects) ? std::optional(positionalArguments(function)) : std::nullopt;
  if (!haveSameMeaning(first.result, second.result) || first.abi.resultOffset != second.abi.resultOffset ||
      function.getReturnType() != subjects.second.function.getReturnType()) {
    return std::nullopt;
  }
  const auto arePartners = [&](const ir::ArgumentSource& one, const ir::ArgumentSource& other) {
    if (one.kind != other.kind || one.offset != other.offset || one.stored != other.stored) return false;
    return one.kind == ir::ArgumentSource::Kind::ResultAddress ||
           llvm::any_of(subjects.parameters, [&](const ParameterPair& pair) {
             return pair.first == one.parameter && pair.second == other.parameter &&
                    haveSameMeaning(first.parameters[pair.first].type, second.parameters[pair.second].type);
           });
  };
  ArgumentMap arguments(function.arg_size());
  for (const auto [i, one] : llvm::enumerate(first.abi.arguments)) {
    for (const auto [j, other] : llvm::enumerate(second.abi.arguments)) {
      if (arePartners(one, other)) arguments[i] = j;
    }
  }
  return arguments;
}

Equivalence solve(const SubjectPair& subjects, std::array<llvm::Function*, 2> forms, Matcher& matcher,
                  Solver& solver, Effort effort) {
  const Budget budget = budgetFor(effort);
  Terms terms(budget.terms);
  Addresses addresses(terms, &matcher);
  if (arePairedByPosition(subjects))
    addresses.assumeSameCallee(subjects.first.function, subjects.second.function);
  return solveEquivalence({terms, addresses, subjects, forms}, solver, budget);
}

Equivalence decide(const SubjectPair& subjects, Effort effort) {
  llvm::Function& first = subjects.first.function;
  llvm::Function& second = subjects.second.function;
  Matcher matcher(subjects.first.forms, subjects.second.forms);
  const std::optional<ArgumentMap> arguments = pairArguments(subjects);
  if (arguments && matcher.sameCode(first, second, *arguments)) return {Proof{ProofKind::Identical}};
  require(effort != Effort::Matching, Obstacle::SolverLimit);
  require(std::max(first.getInstructionCount(), second.getInstructionCount()) <= kLargestSubject,
          Obstacle::TooLarge);

  // Inlining shows the most. If that is too much, the callees that both call stay opaque.
  Solver solver;
  const std::array flattened{&subjects.first.forms.flattened(first),
                             &subjects.second.forms.flattened(second)};
  Equivalence found = solve(subjects, flattened, matcher, solver, effort);
  if (found.obstacle == Obstacle::None && !(found.proof && found.proof->bound)) return found;
  const std::array<llvm::Function*, 2> partly = matcher.withOwnCalleesInlined(first, second);
  const auto size = [](const llvm::Function* form) { return form->getInstructionCount(); };
  if (size(partly[0]) == size(flattened[0]) && size(partly[1]) == size(flattened[1])) return found;
  Equivalence other = solve(subjects, partly, matcher, solver, Effort::Quick);
  if (!other.proof || (found.proof && other.proof->bound)) return found;
  if (other.counterexamples.empty() && !other.proof->coversOverflow)
    other.counterexamples = found.counterexamples;
  return other;
}

// They must all be read before any function is changed.
std::map<std::string, Signature> signaturesOf(Modules& modules, const std::vector<FunctionPair>& pairs,
                                              std::string FunctionPair::* symbol) {
  std::map<std::string, Signature> signatures;
  for (const FunctionPair& pair : pairs)
    signatures.try_emplace(pair.*symbol, modules.userFunction(pair.*symbol));
  return signatures;
}

}  // namespace

std::vector<Equivalence> answer(const EquivalenceRequest& request) {
  Modules firstModules(request.firstModules);
  Modules secondModules(request.secondModules);
  const auto firstSignatures = signaturesOf(firstModules, request.pairs, &FunctionPair::firstSymbol);
  const auto secondSignatures = signaturesOf(secondModules, request.pairs, &FunctionPair::secondSymbol);
  ir::Backend backend(ir::Tier::Quick);
  const Errno errnoUse =
      firstModules.usesErrno() || secondModules.usesErrno() ? Errno::Compared : Errno::Ignored;
  NormalForms firstForms(firstModules, backend, errnoUse);
  NormalForms secondForms(secondModules, backend, errnoUse);

  std::vector<Equivalence> answers;
  for (const FunctionPair& pair : request.pairs) {
    const Subject first{Side::First, firstForms, *firstModules.own().getFunction(pair.firstSymbol),
                        firstSignatures.at(pair.firstSymbol)};
    const Subject second{Side::Second, secondForms, *secondModules.own().getFunction(pair.secondSymbol),
                         secondSignatures.at(pair.secondSymbol)};
    try {
      answers.push_back(decide(
          {first, second, pairParameters(first.signature, second.signature, pair.parameters)}, pair.effort));
    } catch (const Refusal& refusal) {
      answers.push_back({.obstacle = refusal.obstacle});
    }
  }
  return answers;
}

}  // namespace saber::solver
