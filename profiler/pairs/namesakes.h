// Keeps a mapping from explaining a bug away. Two ports are namesakes if they are plainly the same place in
// both functions: one global, one member of one class, or one parameter of two functions that have the same
// parameters. A port that has a namesake may be paired only with it.
#pragma once

#include "profiler/pairs/pair_runner.h"

namespace saber::profiler::pairs {

bool areNamesakeInputs(const PairRunner& runner, const evidence::PortPair& link);

bool mayPairInputs(const PairRunner& runner, const evidence::PortPair& link);
bool mayPairOutputs(const PairRunner& runner, const evidence::PortPair& link);

// Pairs the remaining outputs that correspond by their place, so that constant outputs are compared too.
void pairRemainingOutputs(const PairRunner& runner, evidence::Mapping& mapping);

}  // namespace saber::profiler::pairs
