#include "driver/tiers.h"

#include "core/portable_key.h"

namespace saber::driver {
namespace {

// Each cost is expressed as the amount of fuel on which the optimised tier saves the same time.
constexpr std::int64_t kOptimisingPerInstruction = 33'000;
constexpr std::int64_t kLoadingPerInstruction = 700;
constexpr std::int64_t kRestart = 10'000'000;

}  // namespace

Tiers::Tiers(const Program& program) {
  for (const CodeBase& codeBase : program.codeBases()) {
    for (const Unit& unit : codeBase.units) {
      units_.push_back(
          {hashText(portablePath(codeBase, unit.source)), static_cast<std::int64_t>(unit.size.instructions)});
    }
  }
}

ir::Tier Tiers::of(UnitId unit) const {
  const std::lock_guard lock(mutex_);
  return units_.at(indexOf(unit)).tier;
}

FuelByFile Tiers::byFile(std::span<const evidence::UnitFuel> profile) const {
  FuelByFile named;
  for (const auto& [unit, fuel] : profile) {
    if (indexOf(unit) < units_.size()) named.emplace_back(units_[indexOf(unit)].file, fuel);
  }
  return named;
}

void Tiers::addFuel(const FuelByFile& fuel) {
  const std::lock_guard lock(mutex_);
  for (const auto& [file, used] : fuel) fuelByFile_[file] += used;
}

bool Tiers::promote() {
  const std::lock_guard lock(mutex_);
  std::vector<State*> promoted;
  std::int64_t gain = -kRestart;
  for (State& unit : units_) {
    const auto fuel = fuelByFile_.find(unit.file);
    // A workspace of format 1 does not have the sizes.
    if (fuel == fuelByFile_.end() || unit.instructions == 0) continue;
    gain -= kLoadingPerInstruction * unit.instructions;
    const std::int64_t own = fuel->second - kOptimisingPerInstruction * unit.instructions;
    if (unit.tier == ir::Tier::Optimised || own <= 0) continue;
    gain += own;
    promoted.push_back(&unit);
  }
  if (gain <= 0) return false;
  for (State* unit : promoted) unit->tier = ir::Tier::Optimised;
  return true;
}

}  // namespace saber::driver
