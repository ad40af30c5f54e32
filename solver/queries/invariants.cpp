#include "solver/queries/invariants.h"

#include "solver/terms/simplify.h"

namespace saber::solver {
namespace {

// The same relation between a loop's variables, at three points.
struct Guess {
  std::size_t loop;
  Term onEntry;
  Term assumed;  // at the start of an arbitrary iteration; no term for an equality
  Term onRepeat;
  std::pair<Term, Term> equalSymbols;
};

using Point = Term LoopVariable::*;

Guess guessOf(std::size_t loop, FunctionRef<Term(Point)> relation) {
  return {loop, relation(&LoopVariable::onEntry), relation(&LoopVariable::symbol),
          relation(&LoopVariable::onRepeat)};
}

bool isCounter(const LoopVariable& variable) {
  return variable.type && variable.type->isIntOrPtrTy() && variable.symbol->width > 1;
}

// The constant that each iteration adds, or no term.
Term stepOf(const LoopVariable& variable) {
  const Sum next = asSum(variable.onRepeat);
  return isCounter(variable) && next.base == variable.symbol ? next.base->terms->constant(next.offset)
                                                             : Term();
}

// Guesses that the two have moved from their first values in proportion to their steps, as `i` and `p + 4*i`
// do. Without steps, it guesses that they have moved equally far.
void guessProportion(std::size_t loop, const LoopVariable& one, const LoopVariable& other,
                     std::vector<Guess>& guesses) {
  if (!isCounter(one) || !isCounter(other)) return;
  const bool haveSteps = stepOf(one).exists() && stepOf(other).exists();
  const bool moveAlike = !haveSteps || stepOf(one) == stepOf(other);
  if (moveAlike && (one.type != other.type || one.onEntry == other.onEntry)) return;
  const unsigned width = std::max(one.symbol->width, other.symbol->width);
  const auto widen = [&](Term term) { return resize(term, width, Signedness::Signed); };
  guesses.push_back(guessOf(loop, [&](Point point) {
    const Term left = widen(one.*point) - widen(one.onEntry);
    const Term right = widen(other.*point) - widen(other.onEntry);
    return moveAlike ? equal(left, right) : equal(left * widen(stepOf(other)), right * widen(stepOf(one)));
  }));
}

// Guesses that a counter never passes its first value, which says that it has not wrapped around.
void guessDirection(std::size_t loop, const LoopVariable& variable, std::vector<Guess>& guesses) {
  const Term step = stepOf(variable);
  if (!step.exists()) return;
  guesses.push_back(guessOf(loop, [&](Point point) {
    return step->value.isNegative() ? ~lessSigned(variable.onEntry, variable.*point)
                                    : ~lessSigned(variable.*point, variable.onEntry);
  }));
}

std::vector<Guess> makeGuesses(const RunPair& runs, Guesses wanted) {
  std::vector<Guess> guesses;
  for (std::size_t loop = 0; loop < runs.first.loops.size(); ++loop) {
    for (const LoopVariable& one : runs.first.loops[loop].variables) {
      for (const LoopVariable& other : runs.second.loops[loop].variables) {
        if (one.type == other.type && one.arraySize == other.arraySize) {
          guesses.push_back({loop,
                             equal(one.onEntry, other.onEntry),
                             {},
                             equal(one.onRepeat, other.onRepeat),
                             {one.symbol, other.symbol}});
        }
        if (wanted == Guesses::All) guessProportion(loop, one, other, guesses);
      }
    }
    if (wanted != Guesses::All) continue;
    for (const Run* run : {&runs.first, &runs.second}) {
      for (const LoopVariable& variable : run->loops[loop].variables) guessDirection(loop, variable, guesses);
    }
  }
  std::erase_if(guesses, [](const Guess& guess) { return guess.onEntry->isZero(); });
  return guesses;
}

// Replaces each symbol by the first of those that are guessed to be equal to it.
Substitution mergeEqualSymbols(const std::vector<Guess>& guesses) {
  llvm::DenseMap<unsigned, Term> leaders;
  const auto leaderOf = [&](Term symbol) {
    while (leaders.contains(symbol->id)) symbol = leaders[symbol->id];
    return symbol;
  };
  std::vector<Term> merged;
  for (const Guess& guess : guesses) {
    if (guess.assumed.exists()) continue;
    const Term one = leaderOf(guess.equalSymbols.first);
    const Term other = leaderOf(guess.equalSymbols.second);
    if (one != other) leaders[merged.emplace_back(other)->id] = one;
  }
  Substitution substitution;
  for (const Term symbol : merged) substitution.replace(symbol, leaderOf(symbol));
  return substitution;
}

Invariants assume(const RunPair& runs, const std::vector<Guess>& guesses) {
  Invariants invariants{mergeEqualSymbols(guesses), {runs.isValidInput}};
  for (std::size_t loop = 0; loop < runs.first.loops.size(); ++loop) {
    const Term areEntered = runs.first.loops[loop].entry.isTaken & runs.second.loops[loop].entry.isTaken;
    Term known = invariants.before.back();
    for (const Guess& guess : guesses) {
      if (guess.loop == loop && guess.assumed.exists())
        known = known & invariants.merge(~areEntered | guess.assumed);
    }
    invariants.before.push_back(known);
  }
  return invariants;
}

// On entry, only earlier loops may be assumed. Otherwise a false guess could be its own reason.
Term isBroken(const Guess& guess, const RunPair& runs, Invariants& invariants) {
  const LoopSummary& one = runs.first.loops[guess.loop];
  const LoopSummary& other = runs.second.loops[guess.loop];
  const Term onEntry = invariants.merge(one.entry.isTaken & other.entry.isTaken & ~guess.onEntry);
  const Term onRepeat = invariants.merge(one.repeat.isTaken & other.repeat.isTaken & ~guess.onRepeat);
  return (invariants.before[guess.loop] & onEntry) | (invariants.before.back() & onRepeat);
}

}  // namespace

std::optional<Invariants> findInvariants(const RunPair& runs, Guesses wanted, Solver& solver) {
  for (std::vector<Guess> guesses = makeGuesses(runs, wanted);;) {
    Invariants invariants = assume(runs, guesses);
    Term isAnyBroken = runs.differs->terms->truth(false);
    for (const Guess& guess : guesses) isAnyBroken = isAnyBroken | isBroken(guess, runs, invariants);
    if (isAnyBroken->isZero()) return invariants;
    if (wanted == Guesses::All) {
      const Satisfiable answer = solver.check(isAnyBroken, Precision::Abstract);
      if (answer == Satisfiable::No) return invariants;
      if (answer == Satisfiable::Unknown) return std::nullopt;
    }
    const std::size_t dropped = std::erase_if(guesses, [&](const Guess& guess) {
      const Term broken = isBroken(guess, runs, invariants);
      return wanted == Guesses::All ? solver.holds(broken) : !broken->isZero();
    });
    if (dropped == 0) return std::nullopt;
  }
}

}  // namespace saber::solver
