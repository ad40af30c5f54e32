// The loop of a coverage-guided fuzzer: it keeps the inputs that did something new, mutates them, and tries
// the values that the code compared them with. An InputKind says what an input is: the arguments of one call
// (search.h), or a sequence of calls (sequences/sequence_fuzzer.h).
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <vector>

#include "core/random.h"
#include "profiler/study/operand_log.h"

namespace saber::profiler::study {

// What a run did for the first time: nothing, take a known branch a new number of times, take a new branch,
// or take a new branch of the function that the search is after.
enum class Novelty : std::uint8_t { None, Count, Branch, Goal };

// How much attention an input deserves after it has run.
struct Merit {
  Novelty novelty = Novelty::None;
  bool isFavourite = novelty == Novelty::Goal;  // favourites are the parent two times in three
  int energy = 0;                               // how many mutations it gets before older inputs do
};

template <class Input>
class InputKind {
public:
  virtual ~InputKind() = default;

  // Runs an input. It may change the input, for example to make it valid or shorter.
  virtual Merit attempt(Input& input) = 0;
  virtual void observe(const Input& input, OperandLog& log) = 0;
  virtual bool isOver() const = 0;

  // These two overwrite their first argument, and may reuse its storage.
  virtual void generate(Input& input) = 0;
  virtual void mutate(Input& child, const Input& parent) = 0;
  // How many inputs to try in one round with this parent.
  virtual int roundLength(const Input& parent) const = 0;

  // Passes variants of the input to `attempt`, as generation::replaceOperands does.
  virtual void replaceOperands(const Input& input, const generation::Operands& operands,
                               FunctionRef<bool(Input&)> attempt) = 0;
  virtual bool canAffordOperands() const { return true; }
};

// If `Kind` is a final class, the loop makes no virtual calls to it.
template <class Input, class Kind = InputKind<Input>>
class SearchLoop {
public:
  struct Entry {
    Input input;
    int energy = 0;
  };

  // Once the corpus has `capacity` entries, only inputs that take a new branch are added.
  SearchLoop(Kind& kind, Random& random, std::size_t capacity)
      : kind_(kind), random_(random), capacity_(capacity) {}

  const std::deque<Entry>& corpus() const { return corpus_; }

  // Runs the input, and keeps it if it did something new.
  void offer(Input& input) {
    if (const Merit merit = kind_.attempt(input); merit.novelty != Novelty::None) keep(input, merit);
  }

  void keep(const Input& input, Merit merit) {
    const std::size_t index = corpus_.size();
    if (index >= capacity_ && merit.novelty < Novelty::Branch) return;
    if (merit.novelty == Novelty::Goal) unobservedGoals_.push_back(index);
    if (merit.novelty == Novelty::Branch) unobserved_.push_back(index);
    if (merit.isFavourite) favourites_.push_back(index);
    if (merit.energy > 0) energetic_.push_back(index);
    corpus_.push_back({input, merit.energy});
  }

  // Runs one round of mutations, or tries the comparison operands of one kept input.
  void step() {
    if (corpus_.empty()) {
      kind_.generate(scratch_);
      return offer(scratch_);
    }
    std::deque<std::size_t>& waiting = unobservedGoals_.empty() ? unobserved_ : unobservedGoals_;
    if (++steps_ % 2 == 0 && !waiting.empty() && kind_.canAffordOperands()) {
      const std::size_t next = waiting.front();
      waiting.pop_front();
      return followOperands(corpus_[next].input);
    }
    Entry& parent = corpus_[pickParent()];
    if (steps_ % kStepsPerSecondLook == 0 && kind_.canAffordOperands()) return followOperands(parent.input);
    const int length = kind_.roundLength(parent.input);
    parent.energy = std::max(parent.energy - length, 0);
    for (int i = 1; i <= length && !kind_.isOver(); ++i) {
      i % kInputsPerFreshOne == 0 ? kind_.generate(scratch_) : kind_.mutate(scratch_, parent.input);
      offer(scratch_);
    }
  }

private:
  static constexpr int kInputsPerFreshOne = 8;
  static constexpr int kAttemptsPerObservation = 300;
  // The operands of inputs that were kept only for a new hit count are tried too, but less often.
  static constexpr std::size_t kStepsPerSecondLook = 24;

  std::size_t pickParent() {
    const auto energyOf = [this](std::size_t index) { return corpus_[index].energy; };
    std::erase_if(energetic_, [&](std::size_t index) { return energyOf(index) == 0; });
    if (!energetic_.empty() && !random_.oneIn(4)) return std::ranges::max(energetic_, {}, energyOf);
    // Later inputs reach deeper into the code, so they are chosen more often.
    if (!favourites_.empty() && !random_.oneIn(3))
      return favourites_[std::max(random_.below(favourites_.size()), random_.below(favourites_.size()))];
    return std::max(random_.below(corpus_.size()), random_.below(corpus_.size()) * random_.below(2));
  }

  void followOperands(const Input& input) {
    OperandLog log;
    kind_.observe(input, log);
    random_.shuffle(log.operands.integers);
    int left = kAttemptsPerObservation;
    kind_.replaceOperands(input, log.operands, [&](Input& neighbour) {
      offer(neighbour);
      return --left > 0 && !kind_.isOver();
    });
  }

  Kind& kind_;
  Random& random_;
  std::size_t capacity_;
  std::deque<Entry> corpus_;  // a deque, so that a parent stays in place while its children are added
  // The next four hold indices into the corpus.
  std::vector<std::size_t> favourites_;
  std::vector<std::size_t> energetic_;
  std::deque<std::size_t> unobservedGoals_;
  std::deque<std::size_t> unobserved_;
  std::size_t steps_ = 0;
  Input scratch_;
};

}  // namespace saber::profiler::study
