// The part of Frame that unrolls a loop, or encodes it as a LoopSummary.
#include <set>

#include "solver/code/markers.h"
#include "solver/encoding/frame.h"

namespace saber::solver {
namespace {

// An iteration that is certain to be followed by another does not count against the bound, up to this many.
constexpr unsigned kMostIterations = 1024;
// The calls in a summarised loop are numbered from a multiple of this, so their results are unrelated to
// those of all earlier calls.
constexpr std::uint64_t kCallsPerLoop = 1 << 20;

struct LoopEffects {
  std::set<std::size_t> writtenRegions;
  bool makesCalls = false;
};

LoopEffects effectsOf(const llvm::Loop& loop, const Machine& machine) {
  LoopEffects effects;
  for (const llvm::BasicBlock* block : loop.blocks()) {
    for (const llvm::Instruction& instruction : *block) {
      const auto* call = dyn_cast<llvm::CallBase>(&instruction);
      if (isa<llvm::StoreInst>(instruction) || instruction.isLifetimeStartOrEnd()) {
        effects.writtenRegions.insert(machine.regionOf(*instruction.getOperand(1)));
      } else if (isa<llvm::MemIntrinsic>(instruction)) {
        effects.writtenRegions.insert(machine.regionOf(*instruction.getOperand(0)));
      } else if (call && markerOf(*call) == Marker::None && !isPureCall(*call)) {
        effects.writtenRegions.insert(kSharedRegion);
        effects.makesCalls = true;
      }
    }
  }
  return effects;
}

LoopEdge edgeOf(const Arrival& arrival, Machine& machine) {
  return {machine.isRunning(arrival.path.condition()), machine.run().overflows, arrival.state.callCount,
          arrival.state.regions[kSharedRegion]};
}

Term arbitraryByteOf(std::size_t region, const State& state, const Machine& machine) {
  const Term offset = machine.terms().apply("any offset", 64);
  const Term byte = state.regions[region].read(offset, 1);
  return select(lessUnsigned(offset, constantLike(offset, machine.sizeOfRegion(region))), byte,
                constantLike(byte, 0));
}

}  // namespace

// Returns the arrival that starts the next iteration.
std::optional<Arrival> Frame::runIteration(const llvm::Loop& loop, Arrival start) {
  runBlock(*loop.getHeader(), std::move(start));
  runBlocksOf(&loop);
  return takeArrival(*loop.getHeader());
}

void Frame::runLoop(const llvm::Loop& loop) {
  const Plan& plan = machine_.plan();
  const std::size_t summary = machine_.run().loops.size();
  const unsigned peeled = loop.isInnermost() && summary < plan.peeled.size() ? plan.peeled[summary] : 0;
  unsigned uncertain = 0;
  std::optional<Arrival> next = takeArrival(*loop.getHeader());
  for (unsigned iteration = 0; next; ++iteration) {
    const Term before = next->path.condition();
    if (!plan.bound && iteration == peeled) return summarise(loop, std::move(*next));
    if (plan.bound && (uncertain > *plan.bound || iteration > kMostIterations))
      return machine_.exceedBound(before);
    next = runIteration(loop, std::move(*next));
    if (next && next->path.condition() != before) ++uncertain;
  }
}

void Frame::summarise(const llvm::Loop& loop, Arrival entry) {
  Terms& terms = machine_.terms();
  const std::size_t number = machine_.run().loops.size();
  machine_.run().loops.emplace_back();  // inner loops come after it

  LoopEffects effects = effectsOf(loop, machine_);
  LoopSummary summary{.entry = edgeOf(entry, machine_),
                      .writesMemory = effects.writtenRegions.erase(kSharedRegion) > 0,
                      .makesCalls = effects.makesCalls};
  const Term version = constantLike(entry.state.callCount, (number + 1) * kCallsPerLoop);
  if (summary.makesCalls) entry.state.callCount = version;
  if (summary.writesMemory) entry.state.regions[kSharedRegion] = unknownShared(version);
  for (auto [phi, value] : llvm::zip(loop.getHeader()->phis(), entry.values)) {
    const Term symbol = terms.freshVariable(value->width);
    summary.variables.push_back({symbol, std::exchange(value, symbol), {}, phi.getType()});
  }
  for (const std::size_t region : effects.writtenRegions) {
    const Term symbol = terms.freshVariable(version->width);
    summary.variables.push_back(
        {symbol, arbitraryByteOf(region, entry.state, machine_), {}, nullptr, machine_.sizeOfRegion(region)});
    entry.state.regions[region] = unknownLocal(symbol);
  }

  const Arrival never{entry.path.then(terms.truth(false)), entry.state, entry.values};
  Arrival repeat = runIteration(loop, std::move(entry)).value_or(never);
  summary.repeat = edgeOf(repeat, machine_);
  for (const std::size_t region : effects.writtenRegions)
    repeat.values.push_back(arbitraryByteOf(region, repeat.state, machine_));
  for (auto [variable, value] : llvm::zip(summary.variables, repeat.values)) variable.onRepeat = value;
  machine_.run().loops[number] = std::move(summary);
}

}  // namespace saber::solver
