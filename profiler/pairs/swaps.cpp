#include "profiler/pairs/swaps.h"

#include "generation/conform.h"

namespace saber::profiler::pairs {
namespace {

using namespace evidence;

constexpr std::size_t kMostLinks = 12;
constexpr std::size_t kFewestAgreements = 4;

bool agreeUnder(PairRunner& runner, Mapping mapping, const SidedInput& witness) {
  runner.use(std::move(mapping));
  if (runner.runBoth(witness).outcome != PairOutcome::Agreed) return false;
  std::size_t agreed = 0;
  for (const SideIndex side : kSides) {
    for (const execution::Input& test : runner[side].model.testInputs) {
      const PairOutcome outcome = runner.runBoth(side, test).outcome;
      if (outcome == PairOutcome::Differed) return false;
      agreed += outcome == PairOutcome::Agreed;
    }
  }
  return agreed >= kFewestAgreements;
}

template <class Ports>
std::optional<std::array<Port, 2>> swapAmong(PairRunner& runner, Mapping mapping,
                                             std::vector<PortPair> Mapping::* member, const Ports& firsts,
                                             const Ports& seconds, const SidedInput& witness) {
  std::vector<PortPair>& links = mapping.*member;
  const auto isJoinedByName = [&](const PortPair& link) {
    return firsts[link[0]].name == seconds[link[1]].name;
  };
  for (std::size_t i = 0; i < links.size() && links.size() <= kMostLinks; ++i) {
    for (std::size_t j = i + 1; j < links.size() && isJoinedByName(links[i]); ++j) {
      const auto& one = seconds[links[i][1]];
      const auto& other = seconds[links[j][1]];
      if (!isJoinedByName(links[j]) || !generation::convertible(*one.shape, *other.shape)) continue;
      std::swap(links[i][1], links[j][1]);
      if (agreeUnder(runner, mapping, witness)) return {{Port{one.name}, Port{other.name}}};
      std::swap(links[i][1], links[j][1]);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::array<Port, 2>> findSwap(PairRunner& runner, const SidedInput& witness) {
  const Mapping mapping = runner.mapping();
  auto swap = swapAmong(runner, mapping, &Mapping::inputs, runner[0].inputs, runner[1].inputs, witness);
  if (!swap)
    swap = swapAmong(runner, mapping, &Mapping::outputs, runner[0].outputs, runner[1].outputs, witness);
  if (runner.mapping() != mapping) runner.use(mapping);
  return swap;
}

}  // namespace saber::profiler::pairs
