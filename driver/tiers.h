// Decides which translation units of the user's code the JIT should optimise. Each unit starts in the quick
// tier, which compiles fast, and moves to the optimised tier once enough time has been spent running it. Both
// tiers give the same results, so this affects only the speed.
#pragma once

#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "evidence/fuel_profile.h"
#include "instrument/ir/service.h"

namespace saber::driver {

// Safe to use from several threads.
class Tiers {
public:
  explicit Tiers(std::size_t unitCount) : units_(unitCount) {}

  ir::Tier of(UnitId unit) const;
  void noteLoaded(UnitId unit, std::size_t objectBytes);
  void addFuelProfile(std::span<const evidence::UnitFuel> unitFuel);

  // Promotes the units that have already wasted more time than optimising them takes, if the total gain also
  // pays for loading everything again. Returns true if any was promoted; the workers must then be restarted.
  bool promote();

private:
  struct State {
    ir::Tier tier = ir::Tier::Quick;
    std::int64_t bytes = 0;
    std::int64_t fuel = 0;
  };

  mutable std::mutex mutex_;
  std::vector<State> units_;
};

}  // namespace saber::driver
