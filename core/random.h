// A seeded random number generator that gives the same numbers on every machine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace saber {

// The algorithm is SplitMix64. The distributions of <random> are not used, because their results differ
// between standard libraries.
class Random {
public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31U);
  }

  // In [0, bound); 0 when `bound` is 0.
  std::size_t below(std::size_t bound) { return (static_cast<__uint128_t>(next()) * bound) >> 64U; }
  // In [low, high].
  std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(below(high - low + 1));
  }
  bool oneIn(std::size_t count) { return below(count) == 0; }
  // In [0, 1).
  double unit() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

  template <class Range>
  auto& pick(Range& range) {
    return range[below(range.size())];
  }

  template <class Range>
  void shuffle(Range& range) {
    for (std::size_t left = range.size(); left > 1; --left) std::swap(range[left - 1], range[below(left)]);
  }

private:
  std::uint64_t state_;
};

}  // namespace saber
