// Decides which translation units of the user's code the JIT should optimise. Each unit starts in the quick
// tier, which compiles fast, and moves to the optimised tier once enough time has been spent running it.
//
// The tiers differ in the addresses of code and of local variables, which a few functions' results depend on.
// So the decision rests only on what is the same whether a job ran here or its answer came from a cache.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <span>
#include <vector>

#include "core/program.h"
#include "evidence/fuel_profile.h"
#include "instrument/ir/service.h"

namespace saber::driver {

// The fuel that one job used in each source file, which is named by a hash of its path in the code base.
using FuelByFile = std::vector<std::pair<Hash, std::uint32_t>>;

// Safe to use from several threads.
class Tiers {
public:
  explicit Tiers(const Program& program);

  ir::Tier of(UnitId unit) const;
  FuelByFile byFile(std::span<const evidence::UnitFuel> profile) const;
  void addFuel(const FuelByFile& fuel);

  // Promotes the units that have already wasted more time than optimising them takes, if the total gain also
  // pays for loading everything again. Returns true if any was promoted; the workers must then be restarted.
  bool promote();

private:
  struct State {
    Hash file = 0;
    std::int64_t instructions = 0;
    ir::Tier tier = ir::Tier::Quick;
  };

  mutable std::mutex mutex_;
  std::vector<State> units_;
  std::map<Hash, std::int64_t> fuelByFile_;
};

}  // namespace saber::driver
