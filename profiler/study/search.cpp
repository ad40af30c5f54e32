#include "profiler/study/search.h"

#include <algorithm>
#include <bit>

#include "core/assign.h"

namespace saber::profiler::study {
namespace {

using execution::Input;

constexpr std::size_t kMostKept = 1024;
constexpr int kMutationsPerStep = 24;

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

Search::Search(const Shape& shape, generation::Generator& generator, SearchTarget& target)
    : shape_(shape),
      generator_(generator),
      mutator_(generator),
      target_(target),
      loop_(*this, generator.random(), kMostKept) {}

void Search::seed(Input input) {
  const Novelty novelty = target_.attempt(input);
  loop_.keep(input, {loop_.corpus().empty() ? std::max(novelty, Novelty::Branch) : novelty});
}

void Search::sweep(const Input& input) {
  generation::sweep(input, shape_, [this](Input& neighbour) {
    offer(neighbour);
    return !target_.isOver();
  });
}

void Search::step() {
  loop_.step();
}

void Search::mutate(Input& child, const Input& parent) {
  assign(child, parent);
  mutator_.mutate(child, shape_, parent);
}

// Large inputs are slow, and most of what they can find small ones find too.
int Search::roundLength(const Input& parent) const {
  const std::size_t size = weight(parent);
  return size > 256 ? 2 : size > 48 ? kMutationsPerStep / 4 : kMutationsPerStep;
}

}  // namespace saber::profiler::study
