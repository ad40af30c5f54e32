#include "solver/queries/induction.h"

#include "solver/queries/invariants.h"

namespace saber::solver {
namespace {

// How many iterations of each side to unroll first. Unrolling one of both moves the loop's first test in
// front of it. One more on one side aligns a loop that starts a step earlier.
constexpr std::pair<unsigned, unsigned> kPeelings[] = {{1, 1}, {2, 1}, {1, 2}};
constexpr std::size_t kMostLoopsToPeel = 3;

// Ways in which the proof could be wrong: for any call, and for a call in which neither function overflows.
struct Objections {
  Term always;
  Term withoutOverflow;

  void add(Term objection, Term hasOverflowed) {
    always = always | objection;
    withoutOverflow = withoutOverflow | (objection & ~hasOverflowed);
  }
};

Term areOutOfStep(const LoopEdge& one, const LoopEdge& other, const LoopSummary& loop) {
  Terms& terms = *one.isTaken->terms;
  Term stateDiffers = terms.truth(false);
  if (loop.writesMemory) stateDiffers = differAnywhere(terms, one.memory, other.memory);
  if (loop.makesCalls) stateDiffers = stateDiffers | ~equal(one.callCount, other.callCount);
  return (one.isTaken ^ other.isTaken) | (one.isTaken & stateDiffers);
}

Objections objectionsTo(const RunPair& runs, Invariants& invariants) {
  const Term none = runs.differs->terms->truth(false);
  Objections objections{none, none};
  for (std::size_t i = 0; i < runs.first.loops.size(); ++i) {
    const LoopSummary& one = runs.first.loops[i];
    const LoopSummary& other = runs.second.loops[i];
    const auto add = [&](LoopEdge LoopSummary::* edge, Term assumed) {
      const Term objection = assumed & invariants.merge(areOutOfStep(one.*edge, other.*edge, one));
      objections.add(objection, invariants.merge((one.*edge).hasOverflowed | (other.*edge).hasOverflowed));
    };
    add(&LoopSummary::entry, invariants.before[i]);
    add(&LoopSummary::repeat, invariants.before.back());
  }
  const Term differs = invariants.before.back() & invariants.merge(runs.differs);
  objections.add(differs, invariants.merge(runs.eitherOverflows()));
  return objections;
}

bool haveAlikeLoops(const RunPair& runs) {
  return llvm::equal(runs.first.loops, runs.second.loops,
                     [](const LoopSummary& one, const LoopSummary& other) {
                       return one.writesMemory == other.writesMemory && one.makesCalls == other.makesCalls;
                     });
}

// An abstract check is enough for most edits. If it fails, an invariant is nearly always missing, so the
// exact one is tried only with all guesses.
bool isRuledOut(Term objection, Guesses guesses, Solver& solver) {
  if (guesses == Guesses::All) return solver.isImpossible(objection);
  return solver.check(objection, Precision::Abstract) == Satisfiable::No;
}

std::optional<Proof> proveInStep(const RunPair& runs, Solver& solver) {
  if (!haveAlikeLoops(runs)) return std::nullopt;
  for (const Guesses guesses : {Guesses::Evident, Guesses::All}) {
    std::optional<Invariants> invariants = findInvariants(runs, guesses, solver);
    if (!invariants) continue;
    const Objections objections = objectionsTo(runs, *invariants);
    if (isRuledOut(objections.always, guesses, solver)) return Proof{ProofKind::Solver};
    if (guesses == Guesses::All && objections.withoutOverflow != objections.always &&
        solver.isImpossible(objections.withoutOverflow)) {
      return Proof{.kind = ProofKind::Solver, .coversOverflow = false};
    }
  }
  return std::nullopt;
}

Plan peeling(std::size_t loop, unsigned iterations) {
  Plan plan{.peeled = std::vector<unsigned>(loop + 1)};
  plan.peeled.back() = iterations;
  return plan;
}

}  // namespace

std::optional<Proof> proveByInduction(const PairEncoder& encoder, Solver& solver) {
  const RunPair runs(encoder, {}, {});
  if (const std::optional<Proof> proof = proveInStep(runs, solver)) return proof;
  if (!haveAlikeLoops(runs) || runs.first.loops.size() > kMostLoopsToPeel) return std::nullopt;
  for (const auto& [first, second] : kPeelings) {
    for (std::size_t loop = 0; loop < runs.first.loops.size(); ++loop) {
      const RunPair peeled(encoder, peeling(loop, first), peeling(loop, second));
      if (const std::optional<Proof> proof = proveInStep(peeled, solver)) return proof;
    }
  }
  return std::nullopt;
}

}  // namespace saber::solver
