// The internal state of the sandboxed call of a user function that is in progress, and the operations on it
// that the checks and the libc models share: ending the run early, charging fuel, and notifying the observer.
// Fuel is a deterministic count of work that replaces a timeout; a run ends when it has burned all of it.
#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/guards/guards.h"
#include "runtime/guards/region.h"

namespace saber::guards {

struct Call {
  Conditions conditions;
  bool inUserCode = false;      // true inside `run`, except while an observer is running
  bool isInitialising = false;  // a static initialiser is running, so its allocations must outlive the call
  Observer* observer = nullptr;
  // Points to the fuel that is left. That is normally the probes' counter. While an observer is attached,
  // that counter is held at zero, so that every block takes the slow path, and this points to another.
  std::int64_t* fuel = &__saber_fuel;
};
extern constinit Call call;

// Drops the frames of user code without unwinding, and returns from `run`. `detail` must outlive the call.
[[noreturn]] void endRun(Ending ending, Cause cause, std::string_view detail = {});
// Ends the run as if it had returned. Its stack and locals stay intact until the next `begin`.
[[noreturn]] void suspendRun();

// For a library function or a system call that the sandbox does not allow.
[[noreturn]] inline void endAsForbidden(std::string_view what) {
  endRun(Ending::Forbidden, Cause::CallsForbidden, what);
}

inline void burn(std::uint64_t fuel) {
  if (fuel > static_cast<std::uint64_t>(*call.fuel)) {
    *call.fuel = 0;
    endRun(Ending::OutOfFuel, Cause::RunsTooLong);
  }
  *call.fuel -= static_cast<std::int64_t>(fuel);
}

// A unit of fuel is about a nanosecond's work, or one basic block of user code.
inline void burnForBytes(std::size_t bytes) {
  burn(1 + bytes / 32);
}
// Allocating is cheaper per byte than that, so that functions with large tables still run.
inline void burnForAllocation(std::size_t bytes) {
  burn(1 + bytes / 256);
}

// Ends the run for a stack overflow. It is charged all the fuel, because the depth that it reached depends on
// whether the code was optimised.
[[noreturn]] inline void endForStack() {
  *call.fuel = 0;
  endRun(Ending::OutOfFuel, Cause::OverflowsStack);
}

// Ends the run now if little stack is left. Call it before code that a stack overflow must not interrupt,
// because it holds a lock or belongs to the worker.
inline void requireStackSpace() {
  constexpr std::size_t kNeeded = 128 * 1024;  // more than the unwinder, printf or an observer needs
  if (addressOf(__builtin_frame_address(0)) < kStack.begin + kNeeded) endForStack();
}

// Runs the worker's own code in the middle of a run, with the worker's own allocator.
template <class Code>
auto callWorker(Code code) {
  requireStackSpace();
  call.inUserCode = false;
  const auto result = code();
  call.inUserCode = true;
  return result;
}

template <class... Parameters, class... Arguments>
void tellObserver(void (Observer::*method)(Parameters...), Arguments... arguments) {
  if (call.observer == nullptr) return;
  requireStackSpace();
  call.inUserCode = false;
  (call.observer->*method)(arguments...);
  call.inUserCode = true;
}

}  // namespace saber::guards
