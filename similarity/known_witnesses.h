// An input that tells a function from one look-alike often tells it from another. So two functions that agree
// are also run on the witnesses that either of them has with any other function.
#pragma once

#include <set>

#include "similarity/equivalence_graph.h"
#include "similarity/population.h"

namespace saber::similarity {

struct Retrial {
  const ComparedPair* compared = nullptr;
  std::vector<evidence::SidedInput> inputs;
};

// Runs each pair on its inputs. Returns a new comparison for only those pairs that an input tells apart.
using Retry = FunctionRef<std::vector<ComparedPair>(std::span<const Retrial>)>;

class KnownWitnesses {
public:
  KnownWitnesses(const Population& population, Retry retry) : population_(population), retry_(retry) {}

  // Tries the pairs that agree on the witnesses that they have not had yet, and updates the graph. Returns
  // whether a comparison was replaced.
  bool tryOn(EquivalenceGraph& graph);

private:
  const Population& population_;
  Retry retry_;
  std::set<std::pair<evidence::FunctionPair, Hash>> tried_;
};

}  // namespace saber::similarity
