// The limits that can stop a long analysis early: a time limit, a memory limit, and Ctrl-C. This header
// describes the limits and offers the measurements; the code that schedules the work checks them.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <optional>

namespace saber::host {

// Why work was stopped early. The numeric values are stored in workspaces, so add new ones at the end.
enum class Halt : std::uint8_t { TimeLimit, MemoryLimit, Interrupt };

struct Budget {
  using Clock = std::chrono::steady_clock;

  std::optional<Clock::time_point> deadline;
  std::optional<std::uint64_t> memory;  // in bytes, for saber and its worker processes together

  // Returns a copy whose deadline allows only the fraction `share` of the remaining time.
  Budget part(double share) const;
};

// After this call, the first Ctrl-C only sets the flag that `wasInterrupted` returns. A second Ctrl-C ends
// saber as usual.
void deferInterrupt();
bool wasInterrupted();

// Returns the bytes of resident memory that a process shares with no other, or 0 if the process has ended.
std::uint64_t privateMemory(pid_t process);

}  // namespace saber::host
