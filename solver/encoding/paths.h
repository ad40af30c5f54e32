// The condition and the state with which control arrives at a block, and how several such arrivals merge.
#pragma once

#include <optional>
#include <vector>

#include "solver/encoding/machine.h"

namespace saber::solver {

// The outcomes of the branches that lead to a point. They are kept as a list so that, where two paths join,
// the values that they bring depend only on the branch at which they parted.
class Path {
public:
  explicit Path(Terms& terms) : steps_{{terms.truth(true), terms.truth(true)}} {}

  Term condition() const { return steps_.back().allSoFar; }
  Path then(Term outcome) const;

  std::size_t sharedLength(const Path& other) const;
  Path prefix(std::size_t length) const;
  Term conditionAfter(std::size_t length) const;
  // An order in which paths with a long shared start are neighbours.
  bool operator<(const Path& other) const;

private:
  struct Step {
    Term outcome;
    Term allSoFar;
  };
  std::vector<Step> steps_;
};

struct Arrival {
  Path path;
  State state;
  std::vector<Term> values;  // one for each phi of the block, or the result of the function
};

// At most one of the arrivals may happen in any call. Returns nothing if there are none.
std::optional<Arrival> merge(std::vector<Arrival> arrivals);

}  // namespace saber::solver
