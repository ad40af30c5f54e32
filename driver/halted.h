// The exception that stops a piece of work when the time limit or the memory limit is reached, or the user
// presses Ctrl-C.
#pragma once

#include <optional>

#include "host/budget.h"

namespace saber::driver {

// Only work that has no partial answer to give throws this.
struct Halted {
  host::Halt cause;
};

inline void stopAt(std::optional<host::Halt> halt) {
  if (halt) throw Halted{*halt};
}

}  // namespace saber::driver
