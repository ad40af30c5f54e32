#pragma once

#include <optional>

#include "host/budget.h"

namespace saber::profiler {

// Thrown by work that has no partial answer to give when the budget runs out.
struct Halted {
  host::Halt cause;
};

inline void stopAt(std::optional<host::Halt> halt) {
  if (halt) throw Halted{*halt};
}

}  // namespace saber::profiler
