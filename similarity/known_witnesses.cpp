#include "similarity/known_witnesses.h"

#include <algorithm>
#include <map>

#include "evidence/named_input.h"

namespace saber::similarity {
namespace {

using evidence::InputOrigin;

// For each function. Those that it has with the functions that it agrees with most are taken first.
constexpr std::size_t kMostWitnesses = 24;

// Calls on assumed memory are slow, and their inputs mean little to another function.
bool usesAssumedMemory(const evidence::Study& study) {
  return study.origins[static_cast<std::size_t>(InputOrigin::Assumed)] > 0 ||
         study.origins[static_cast<std::size_t>(InputOrigin::Harvested)] > 0;
}

std::vector<Value> witnessesOf(FunctionId function, const EquivalenceGraph& graph) {
  std::vector<const ComparedPair*> differing;
  for (const ComparedPair* compared : graph.comparisonsOf(function)) {
    if (compared->comparison.witness && !compared->comparison.isWitnessAssumed) differing.push_back(compared);
  }
  std::ranges::sort(differing, {}, [](const ComparedPair* compared) {
    return std::pair(-compared->comparison.agreement, compared->pair);
  });
  std::vector<Value> inputs;
  for (std::size_t i = 0; i < differing.size() && inputs.size() < kMostWitnesses; ++i) {
    const evidence::Example witness = differing[i]->comparison.witness->decode();
    Value input = evidence::namedInputOf(witness[differing[i]->sideOf(function)]);
    if (std::ranges::count(inputs, input) == 0) inputs.push_back(std::move(input));
  }
  return inputs;
}

}  // namespace

bool KnownWitnesses::tryOn(EquivalenceGraph& graph) {
  std::map<FunctionId, std::vector<Value>> witnesses;
  std::vector<Retrial> retrials;
  for (const auto& [pair, compared] : graph.comparedPairs()) {
    if (!compared.judgement.agrees() || usesAssumedMemory(*population_[pair[0]].study) ||
        usesAssumedMemory(*population_[pair[1]].study))
      continue;
    Retrial retrial{&compared};
    for (const evidence::SideIndex side : evidence::kSides) {
      const auto [known, isNew] = witnesses.try_emplace(pair[side]);
      if (isNew) known->second = witnessesOf(pair[side], graph);
      for (const Value& input : known->second) {
        if (tried_.emplace(pair, hashValue(input, side)).second) retrial.inputs.push_back({side, input});
      }
    }
    if (!retrial.inputs.empty()) retrials.push_back(std::move(retrial));
  }
  if (retrials.empty()) return false;
  std::vector<ComparedPair> revised = retry_(retrials);
  if (revised.empty()) return false;
  graph.replace(std::move(revised));
  return true;
}

}  // namespace saber::similarity
