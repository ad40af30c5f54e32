// The state of the call in progress, and the ways in which guards and stand-ins act on it.
#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/guards/guards.h"
#include "runtime/guards/region.h"

namespace saber::guards {

struct Call {
  Conditions conditions;
  bool inUserCode = false;      // within `run`, but not within an observer
  bool isInitialising = false;  // so what is allocated must last
  Observer* observer = nullptr;
  // The probes' counter, unless that is held at zero to send every block to the observer.
  std::int64_t* fuel = &__saber_fuel;
};
extern constinit Call call;

// Drops the frames of user code and returns from `run`. `detail` must outlive the call.
[[noreturn]] void endRun(Ending ending, std::string_view detail);

inline void burn(std::uint64_t fuel) {
  if (fuel > static_cast<std::uint64_t>(*call.fuel)) {
    *call.fuel = 0;
    endRun(Ending::OutOfFuel, "runs too long");
  }
  *call.fuel -= static_cast<std::int64_t>(fuel);
}

// A unit of fuel is about a nanosecond's work, as a block of user code is.
inline void burnForBytes(std::size_t bytes) {
  burn(1 + bytes / 32);
}
// Fresh memory is cheaper than that, so that functions with large tables still run.
inline void burnForAllocation(std::size_t bytes) {
  burn(1 + bytes / 256);
}

// It costs all the fuel, since how deep it got depends on the tier.
[[noreturn]] inline void endForStack() {
  *call.fuel = 0;
  endRun(Ending::OutOfFuel, "overflows the stack");
}

// For code that must not be cut short by a stack overflow, since it holds a lock or is the worker's own.
inline void requireStackRoom() {
  constexpr std::size_t kRoom = 128 * 1024;  // more than the unwinder, printf or an observer needs
  if (addressOf(__builtin_frame_address(0)) < kStack.begin + kRoom) endForStack();
}

template <class... Parameters, class... Arguments>
void tellObserver(void (Observer::*method)(Parameters...), Arguments... arguments) {
  if (call.observer == nullptr) return;
  requireStackRoom();
  call.inUserCode = false;
  (call.observer->*method)(arguments...);
  call.inUserCode = true;
}

}  // namespace saber::guards
