// Ends all that a command has started. A process group cannot: shells do not pass signals on, and ninja,
// ctest and `timeout` make groups of their own.
#pragma once

#include <sys/types.h>

#include <cstdint>

#include "core/function_ref.h"

namespace saber::host {

// What becomes of the processes that are left when the command itself ends.
enum class Leftovers : std::uint8_t { Spared, Killed };

// Forks a keeper: a process that runs `start`, adopts every orphan below the child that it returns, and ends
// with that child's status as a shell gives it. On SIGTERM, which it also gets when the calling thread dies,
// it first asks them all to end and then kills them. On `kKillAll` it kills them at once.
//
// Call it with all signals blocked. `start` runs after a fork, so it must not allocate. Returns -1 if there
// is no room for a process.
pid_t forkKeeper(FunctionRef<pid_t()> start, Leftovers leftovers);

extern const int kKillAll;

// A shell adds this to the number of the signal that ended a process.
inline constexpr int kSignalled = 128;

// Waits for a child, and gives its status as a shell does.
int reap(pid_t child);

// Leaves the child to be reaped. `goesOn` is asked every few milliseconds.
bool endsWhile(pid_t child, FunctionRef<bool()> goesOn);

}  // namespace saber::host
