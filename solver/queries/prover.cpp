#include "solver/queries/prover.h"

#include "solver/queries/induction.h"
#include "solver/queries/models.h"
#include "solver/refusal.h"

namespace saber::solver {
namespace {

enum class Finding : std::uint8_t { Same, SameWithoutOverflow, Differs, Unknown };

class Prover {
public:
  Prover(const PairEncoder& encoder, Solver& solver, const Budget& budget)
      : encoder_(encoder),
        solver_(solver),
        budget_(budget),
        hasPointers_(llvm::any_of(encoder.subjects.first.signature.parameters, isPointer) ||
                     llvm::any_of(encoder.subjects.second.signature.parameters, isPointer)) {}

  Equivalence run() {
    solver_.allowSteps(budget_.unrolling);
    for (const unsigned bound : budget_.bounds) {
      const bool mayGoOn = unlessRefused([&] { return tryBound(bound); });
      if (hasWitness() || isSettled_) break;
      if (bound == budget_.bounds.front() && answer_.obstacle != Obstacle::Signature) tryInduction();
      if (!mayGoOn || isSettled_ || !solver_.canCheck()) break;
    }
    if (hasWitness()) answer_.proof.reset();
    if (answer_.proof && !answer_.counterexamples.empty()) answer_.proof->coversOverflow = false;
    if (answer_.proof || hasWitness()) answer_.obstacle = Obstacle::None;
    return answer_;
  }

private:
  bool unlessRefused(FunctionRef<bool()> step) {
    try {
      return step();
    } catch (const Refusal& refusal) {
      answer_.obstacle = refusal.obstacle;
      return false;
    }
  }

  bool has(Difference difference) const {
    return llvm::any_of(answer_.counterexamples,
                        [&](const Counterexample& known) { return known.difference == difference; });
  }
  bool hasWitness() const { return has(Difference::Outputs) || has(Difference::Fault); }
  bool hasUnboundedProof() const { return answer_.proof && !answer_.proof->bound; }

  void tryInduction() {
    if (!mayRepeat_) return;
    const std::uint64_t stepsLeft = solver_.stepsLeft();
    solver_.allowSteps(budget_.induction);
    unlessRefused([&] {
      const std::optional<Proof> proof = proveByInduction(encoder_, solver_);
      if (proof) answer_.proof = proof;
      // If overflow is not covered, more unrolling may find an input that shows why.
      return isSettled_ = proof && (proof->coversOverflow || has(Difference::Overflow));
    });
    solver_.allowSteps(stepsLeft);
  }

  // Returns whether a larger bound could add anything.
  bool tryBound(unsigned bound) {
    if (hasPointers_) {
      const Plan plan{Pointers::Separate, bound};
      const RunPair runs(encoder_, plan, plan);
      mayRepeat_ = !runs.eitherExceedsBound()->isZero();
      const Finding finding = compare(runs, Pointers::Separate);
      // Every later formula is harder than this one.
      require(finding != Finding::Unknown, Obstacle::SolverLimit);
      if (finding == Finding::Differs) return false;
      if (isProofHopeless_) return mayRepeat_;
    }
    const Plan plan{Pointers::Arbitrary, bound};
    const RunPair runs(encoder_, plan, plan);
    mayRepeat_ = !runs.eitherExceedsBound()->isZero();
    const Finding finding = compare(runs, Pointers::Arbitrary);
    if (finding == Finding::Differs || finding == Finding::Unknown) {
      answer_.obstacle = finding == Finding::Differs ? Obstacle::NoModel : Obstacle::SolverLimit;
      if (finding == Finding::Differs) answer_.proof.reset();
      isProofHopeless_ = true;
      return hasPointers_ && mayRepeat_;
    }

    Proof proof{ProofKind::Solver, bound, finding == Finding::Same};
    const Term exceeds = runs.isValidInput & runs.eitherExceedsBound();
    isSettled_ = solver_.check(exceeds, Precision::Abstract) == Satisfiable::No ||
                 (bound == budget_.bounds.back() && solver_.isImpossible(exceeds));
    if (isSettled_) proof.bound.reset();
    answer_.obstacle = Obstacle::LoopBound;
    if (isSettled_ || (!hasUnboundedProof() && coversSomeCall(runs))) answer_.proof = proof;
    isSettled_ |= hasUnboundedProof() && has(Difference::Overflow);
    return true;
  }

  // A bounded proof says nothing if every call that completes needs more iterations.
  bool coversSomeCall(const RunPair& runs) {
    const Term completes = runs.isValidInput & runs.first.returns & runs.second.returns;
    return solver_.check(completes, Precision::Abstract) == Satisfiable::Yes;
  }

  Finding compare(const RunPair& runs, Pointers pointers) {
    const Term differs = runs.isValidInput & ~runs.eitherExceedsBound() & runs.differs;
    if (!has(Difference::Overflow)) {
      const Satisfiable answer = search(differs, runs, pointers);
      if (answer == Satisfiable::No) return Finding::Same;
      if (answer == Satisfiable::Yes && !solver_.holds(runs.eitherOverflows()))
        return afterDifference(differs, runs, pointers);
      if (runs.eitherOverflows()->isZero()) return Finding::Unknown;
    }
    const Satisfiable answer = search(differs & ~runs.eitherOverflows(), runs, pointers);
    if (answer == Satisfiable::Yes) return afterDifference(differs, runs, pointers);
    return answer == Satisfiable::No ? Finding::SameWithoutOverflow : Finding::Unknown;
  }

  // A fault is only a caveat, so it is worth looking for different outputs too.
  Finding afterDifference(Term differs, const RunPair& runs, Pointers pointers) {
    if (has(Difference::Fault) && !has(Difference::Outputs))
      search(differs & ~runs.eitherFails(), runs, pointers);
    return Finding::Differs;
  }

  // Notes the counterexample, if there is one and saber could run it.
  Satisfiable search(Term formula, const RunPair& runs, Pointers pointers) {
    const Satisfiable answer = solver_.check(formula);
    if (answer != Satisfiable::Yes || (hasPointers_ && pointers == Pointers::Arbitrary)) return answer;
    Counterexample found{Difference::Outputs};
    Term ofThisKind = ~runs.eitherFails();
    if (solver_.holds(runs.eitherOverflows())) {
      found.difference = Difference::Overflow;
      ofThisKind = runs.eitherOverflows();
    } else if (solver_.holds(runs.eitherFails())) {
      found.difference = Difference::Fault;
      ofThisKind = runs.eitherFails() & ~runs.eitherOverflows();
    }
    std::vector<Access> accesses = runs.first.accesses;
    llvm::append_range(accesses, runs.second.accesses);
    found.models = readModels(solver_, formula & ofThisKind, encoder_.subjects.first.signature,
                              runs.parameters, accesses, encoder_.addresses);
    answer_.counterexamples.push_back(std::move(found));
    return answer;
  }

  const PairEncoder& encoder_;
  Solver& solver_;
  Budget budget_;
  bool hasPointers_;
  bool mayRepeat_ = true;         // some call may exceed the latest bound
  bool isSettled_ = false;        // no more work could improve the answer
  bool isProofHopeless_ = false;  // unrolling can still find a counterexample, but no proof
  Equivalence answer_;
};

}  // namespace

Equivalence solveEquivalence(const PairEncoder& encoder, Solver& solver, const Budget& budget) {
  return Prover(encoder, solver, budget).run();
}

}  // namespace saber::solver
