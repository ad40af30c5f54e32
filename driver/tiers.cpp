#include "driver/tiers.h"

namespace saber::driver {
namespace {

// Each cost is expressed as the amount of fuel on which the optimised tier saves the same time. Sizes are
// those of the quick tier's object file.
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

void Tiers::addFuelProfile(std::span<const evidence::UnitFuel> unitFuel) {
  const std::lock_guard lock(mutex_);
  for (const auto& [unit, fuel] : unitFuel) {
    if (indexOf(unit) < units_.size()) units_[indexOf(unit)].fuel += fuel;
  }
}

bool Tiers::promote() {
  const std::lock_guard lock(mutex_);
  std::vector<State*> promoted;
  std::int64_t gain = -kRestart;
  for (State& unit : units_) {
    gain -= kLoadingPerByte * unit.bytes;
    const std::int64_t own = unit.fuel - kOptimisingPerByte * unit.bytes;
    if (unit.tier == ir::Tier::Optimised || own <= 0) continue;
    gain += own;
    promoted.push_back(&unit);
  }
  if (gain <= 0) return false;
  for (State* unit : promoted) unit->tier = ir::Tier::Optimised;
  return true;
}

}  // namespace saber::driver
