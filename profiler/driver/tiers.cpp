#include "profiler/driver/tiers.h"

namespace saber::profiler {
namespace {

// Costs, as the fuel on which the optimised tier saves as much time. Bytes are those of the quick tier's
// object.
constexpr std::int64_t kOptimisingPerByte = 600;
constexpr std::int64_t kLoadingPerByte = 10;
constexpr std::int64_t kRestart = 10'000'000;

}  // namespace

ir::Tier Tiers::of(UnitId unit) const {
  const std::lock_guard lock(mutex_);
  return units_.at(indexOf(unit)).tier;
}

void Tiers::noteLoaded(UnitId unit, std::size_t objectBytes) {
  const std::lock_guard lock(mutex_);
  units_.at(indexOf(unit)).bytes = static_cast<std::int64_t>(objectBytes);
}

void Tiers::noteHeat(std::span<const Heat> heat) {
  const std::lock_guard lock(mutex_);
  for (const auto& [unit, fuel] : heat) {
    if (indexOf(unit) < units_.size()) units_[indexOf(unit)].fuel += fuel;
  }
}

bool Tiers::promote() {
  const std::lock_guard lock(mutex_);
  std::vector<State*> ripe;
  std::int64_t gain = -kRestart;
  for (State& unit : units_) {
    gain -= kLoadingPerByte * unit.bytes;
    const std::int64_t own = unit.fuel - kOptimisingPerByte * unit.bytes;
    if (unit.tier == ir::Tier::Optimised || own <= 0) continue;
    gain += own;
    ripe.push_back(&unit);
  }
  if (gain <= 0) return false;
  for (State* unit : ripe) unit->tier = ir::Tier::Optimised;
  return true;
}

}  // namespace saber::profiler
