// An inverted index over sets of hash keys. It finds the sets that overlap most with a given one, where a
// rare key counts for more than a common one. saber uses it to find functions with similar behaviour.
#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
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
  double weightOf(std::size_t holders) const;

  std::vector<Keys> sets_;
  std::unordered_map<Hash, std::vector<std::uint32_t>> holders_;
  std::vector<double> weights_;
};

}  // namespace saber::similarity
