// Which units are worth optimising. Both tiers give the same results, so this decides only the speed.
#pragma once

#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "instrument/ir/service.h"
#include "profiler/evidence/heat.h"

namespace saber::profiler {

// Safe to use from several threads.
class Tiers {
public:
  explicit Tiers(std::size_t unitCount) : units_(unitCount) {}

  ir::Tier of(UnitId unit) const;
  void noteLoaded(UnitId unit, std::size_t objectBytes);
  void noteHeat(std::span<const Heat> heat);

  // Promotes the units that have already wasted more time than optimising them takes, if together they also
  // pay for loading everything anew. True if any was, and workers must then be started again.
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

}  // namespace saber::profiler
