#include "solver/queries/run_pair.h"

#include "solver/refusal.h"

namespace saber::solver {
namespace {

enum class Reals : std::uint8_t { ByValue, ByBits };

Term anyAddress(Terms& terms) {
  return terms.apply("any address", 64);
}

// Padding is not compared.
Term sameValue(Term one, SourceType oneType, Term other, SourceType otherType, Reals reals) {
  const Category category = categoryOf(oneType);
  const bool isComparedByValue =
      isInteger(category) ||
      (category == Category::Real && reals == Reals::ByValue && std::max(one->width, other->width) <= 64);
  if (isComparedByValue) return sameNumber(one, oneType, other, otherType);
  require(haveSameMeaning(oneType, otherType), Obstacle::Signature);
  if (category != Category::Record && category != Category::Array) return equal(one, other);
  Term areSame = one->terms->truth(true);
  for (const Part& part : partsOf(oneType)) {
    if (part.width == 0) continue;
    const Term left = extract(one, part.offset, part.width);
    areSame = areSame & sameValue(left, part.type, extract(other, part.offset, part.width), part.type, reals);
  }
  return areSame;
}

// The IR may return a struct without its last padding, a bool as one bit, and a long double as 80.
Term asSourceValue(Term result, SourceType type) {
  const Category category = categoryOf(type);
  require(widthOf(type) > 0 && (result->width == widthOf(type) || category == Category::Record ||
                                category == Category::Boolean || category == Category::Real),
          Obstacle::Signature);
  return resize(result, widthOf(type));
}

Term resultsDiffer(Terms& terms, const SubjectPair& subjects, const Run& first, const Run& second) {
  const SourceType oneType = subjects.first.signature.result;
  const SourceType otherType = subjects.second.signature.result;
  if (first.returns->isZero() || second.returns->isZero()) return terms.truth(false);
  if (!first.result.exists() || !second.result.exists()) {
    require(first.result == second.result && haveSameMeaning(oneType, otherType), Obstacle::Signature);
    return terms.truth(false);
  }
  // Recursive calls are assumed to return the same bits, so that is what has to be shown.
  const Reals reals = first.callsItself || second.callsItself ? Reals::ByBits : Reals::ByValue;
  const Term one = asSourceValue(first.result, oneType);
  return ~sameValue(one, oneType, asSourceValue(second.result, otherType), otherType, reals);
}

Term isMadeAlike(const OpaqueCall& call, const OpaqueCall& other) {
  Terms& terms = *call.number->terms;
  if (call.types != other.types || call.operands.size() != other.operands.size()) return terms.truth(false);
  Term isAlike = other.isMade & equal(call.number, other.number);
  for (const auto [left, right] : llvm::zip(call.operands, other.operands)) {
    if (left->width != right->width) return terms.truth(false);
    isAlike = isAlike & equal(left, right);
  }
  return isAlike->isZero() ? isAlike : isAlike & ~differAnywhere(terms, call.memory, other.memory);
}

// At most one of the other's calls has the right number, so the free address is chosen for that one.
Term makesUnmatchedCall(Terms& terms, const Run& run, const Run& other) {
  Term isAnyUnmatched = terms.truth(false);
  for (const OpaqueCall& call : run.calls) {
    Term isUnmatched = call.isMade;
    for (const OpaqueCall& partner : other.calls) isUnmatched = isUnmatched & ~isMadeAlike(call, partner);
    isAnyUnmatched = isAnyUnmatched | isUnmatched;
  }
  return isAnyUnmatched;
}

}  // namespace

bool arePairedByPosition(const SubjectPair& subjects) {
  const Signature& first = subjects.first.signature;
  const Signature& second = subjects.second.signature;
  return subjects.first.function.getFunctionType() == subjects.second.function.getFunctionType() &&
         first.parameters.size() == subjects.parameters.size() &&
         second.parameters.size() == subjects.parameters.size() &&
         haveSameMeaning(first.result, second.result) &&
         llvm::all_of(subjects.parameters, [&](const ParameterPair& pair) {
           return pair.first == pair.second &&
                  haveSameMeaning(first.parameters[pair.first].type, second.parameters[pair.second].type);
         });
}

Term differAnywhere(Terms& terms, const Memory& one, const Memory& other) {
  const Term byte = one.read(anyAddress(terms), 1);
  return ~equal(byte, other.read(anyAddress(terms), 1));
}

RunPair::RunPair(const PairEncoder& encoder, const Plan& firstPlan, const Plan& secondPlan) {
  Terms& terms = encoder.terms;
  const SubjectPair& subjects = encoder.subjects;
  terms.renewAllowance();
  parameters = freeParameters(terms, subjects.first, firstPlan.pointers);
  Parameters others = freeParameters(terms, subjects.second, secondPlan.pointers);
  joinParameters(subjects.first.signature, subjects.second.signature, subjects.parameters, parameters,
                 others);
  isValidInput = parameters.areValid & others.areValid;
  first =
      encodeCall(terms, encoder.addresses, subjects.first, *encoder.forms[0], parameters.values, firstPlan);
  second =
      encodeCall(terms, encoder.addresses, subjects.second, *encoder.forms[1], others.values, secondPlan);

  const Term memoryDiffers =
      differAnywhere(terms, first.memory, second.memory) & ~isInZone(anyAddress(terms), Zone::SharedLocal);
  differs = first.returns & second.returns & (resultsDiffer(terms, subjects, first, second) | memoryDiffers);
  differs = differs | (first.returns ^ second.returns) | (first.fails ^ second.fails);
  differs = differs | makesUnmatchedCall(terms, first, second) | makesUnmatchedCall(terms, second, first);
}

}  // namespace saber::solver
