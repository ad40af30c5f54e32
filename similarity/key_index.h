// An inverted index over sets of hash keys. It finds the sets that overlap most with a given one, where a
// rare key counts for more than a common one. saber uses it to find functions with similar behaviour.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/function_ref.h"
#include "core/hash.h"

namespace saber::similarity {

class KeyIndex {
public:
  using Keys = std::vector<Hash>;

  enum class Measure : std::uint8_t {
    Overlap,      // the shared weight, divided by the geometric mean of both sets' weights
    Containment,  // the shared weight, divided by the weight of the query set
  };

  struct Neighbour {
    std::size_t set = 0;
    double score = 0;
  };

  explicit KeyIndex(std::vector<Keys> sets);

  // At most `count` other sets, best first. The work does not grow with the number of sets: the commonest
  // keys are passed over.
  std::vector<Neighbour> nearest(std::size_t set, Measure measure, std::size_t count,
                                 FunctionRef<bool(std::size_t)> isWanted) const;

private:
  // The part of `holders_` that lists the sets which have one key.
  struct Holders {
    std::uint32_t count;
    std::uint32_t begin;
    auto operator<=>(const Holders&) const = default;
  };

  double weightOf(std::size_t holders) const;

  std::vector<std::vector<Holders>> sets_;  // the keys of each, rarest first
  std::vector<std::uint32_t> holders_;
  std::vector<double> weights_;
};

}  // namespace saber::similarity
