#include "profiler/study/search.h"

#include <algorithm>
#include <bit>

#include "core/assign.h"

namespace saber::profiler::study {
namespace {

using execution::Input;

constexpr std::size_t kMostOperands = 48;
constexpr std::size_t kMostTexts = 16;
constexpr std::size_t kMostKept = 1024;
constexpr int kMutationsPerStep = 24;
constexpr int kAttemptsPerObservation = 300;
// The operands of inputs that were kept only for a new hit count are tried too, but less often.
constexpr std::size_t kStepsPerSecondLook = 24;

}  // namespace

Novelty Features::add(std::span<const execution::BranchHits> branches) {
  Novelty novelty = Novelty::None;
  for (const auto& [branch, hits] : branches) {
    // 1, 2, 3-4, 5-8, … up to more than 64.
    const unsigned bucket = 1U << std::min<unsigned>(std::bit_width(hits - 1), 7);
    std::uint8_t& seen = seen_[branch];
    if (seen & bucket) continue;
    if (seen == 0) branches_.push_back(branch);
    novelty = std::max(novelty, seen == 0 ? Novelty::Branch : Novelty::Count);
    seen |= bucket;
  }
  return novelty;
}

void OperandLog::compared(std::int64_t left, std::int64_t right, unsigned /*bits*/) {
  auto& integers = operands.integers;
  if (left == right || !seen_.insert(mix(mix(0, left), right)).second) return;
  // A loop compares many counters with one bound, and must not crowd out what comes after it.
  const auto alike = [&](const auto& pair) { return pair.second == right; };
  if (std::ranges::count_if(integers, alike) >= 3) {
    *std::find_if(integers.rbegin(), integers.rend(), alike) = {left, right};
  } else if (integers.size() < kMostOperands) {
    integers.emplace_back(left, right);
  }
}

void OperandLog::comparedReals(double left, double right) {
  if (operands.reals.size() < kMostOperands &&
      seen_.insert(hashValue(Value::real(left), hashValue(Value::real(right)))).second) {
    operands.reals.emplace_back(left, right);
  }
}

void OperandLog::comparedBytes(std::string_view left, std::string_view right) {
  if (operands.texts.size() < kMostTexts && left != right &&
      seen_.insert(hashText(left, hashText(right))).second) {
    operands.texts.emplace_back(left, right);
  }
}

void Search::keep(const Input& input, Novelty novelty) {
  if (kept_.size() >= kMostKept && novelty != Novelty::Branch) return;
  if (novelty == Novelty::Branch) unobserved_.push_back(kept_.size());
  kept_.push_back(input);
}

void Search::offer(Input& input) {
  if (const Novelty novelty = target_.attempt(input); novelty != Novelty::None) keep(input, novelty);
}

void Search::seed(Input input) {
  const Novelty novelty = target_.attempt(input);
  keep(input, kept_.empty() ? Novelty::Branch : novelty);
}

void Search::sweep(const Input& input) {
  generation::sweep(input, shape_, [this](Input& neighbour) {
    offer(neighbour);
    return !target_.isOver();
  });
}

void Search::followOperands(const Input& input) {
  OperandLog log;
  target_.observe(input, log);
  generator_.random().shuffle(log.operands.integers);
  int left = kAttemptsPerObservation;
  generation::replaceOperands(input, shape_, log.operands, [&](Input& neighbour) {
    offer(neighbour);
    return --left > 0 && !target_.isOver();
  });
}

void Search::step() {
  Random& random = generator_.random();
  if (++steps_ % 2 == 0 && !unobserved_.empty()) {
    const std::size_t next = unobserved_.front();
    unobserved_.pop_front();
    return followOperands(kept_[next]);
  }
  // Later inputs reach deeper into the code, so they are chosen more often.
  const Input& parent =
      kept_[std::max(random.below(kept_.size()), random.below(kept_.size()) * random.below(2))];
  if (steps_ % kStepsPerSecondLook == 0) return followOperands(parent);
  // Large inputs are slow, and most of what they can find small ones find too.
  const std::size_t size = weight(parent);
  const int mutations = size > 256 ? 2 : size > 48 ? kMutationsPerStep / 4 : kMutationsPerStep;
  for (int i = 0; i < mutations && !target_.isOver(); ++i) {
    if (i % 8 == 7) {
      generator_.make(scratch_, shape_, generation::InputStyle::Any);
    } else {
      assign(scratch_, parent);
      mutator_.mutate(scratch_, shape_, parent);
    }
    offer(scratch_);
  }
}

}  // namespace saber::profiler::study
