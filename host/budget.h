// What cuts long work short: a time limit, a memory limit, or Ctrl-C.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <optional>

namespace saber::host {

// The numbers are stored: add at the end.
enum class Halt : std::uint8_t { TimeLimit, MemoryLimit, Interrupt };

struct Budget {
  using Clock = std::chrono::steady_clock;

  std::optional<Clock::time_point> deadline;
  std::optional<std::uint64_t> memory;  // in bytes, of saber and its workers together

  // With only this share of the time that is left.
  Budget part(double share) const;
};

// From here on the first Ctrl-C is only noted. The second ends saber as usual.
void deferInterrupt();
bool wasInterrupted();

// The memory that a process holds and shares with no other. 0 if it is gone.
std::uint64_t privateMemory(pid_t process);

}  // namespace saber::host
