// Makes sure that no process started by a build or test command is left running when saber stops it or dies.
// A small intermediate process, the reaper, adopts all of the command's descendants and ends them. A process
// group is not enough: shells do not forward signals, and ninja, ctest and `timeout` create their own groups.
#pragma once

#include <sys/types.h>

#include <cstdint>

#include "core/function_ref.h"

namespace saber::host {

// What happens to descendants that are still running when the command itself exits.
enum class Leftovers : std::uint8_t { LeftRunning, Killed };

// Forks a reaper process and returns its id. The reaper calls `start`, which returns the id of a child. It
// adopts every orphaned descendant of that child, and exits with the child's status, encoded as a shell does.
// On SIGTERM, which it also receives when the calling thread dies, it sends SIGTERM to all of them and kills
// those that remain after a grace period. On the signal `kKillAll` it kills them at once.
//
// Call it with all signals blocked. `start` runs after a fork, so it must not allocate. Returns -1 if fork
// fails.
pid_t forkReaper(FunctionRef<pid_t()> start, Leftovers leftovers);

extern const int kKillAll;

// A shell adds this to the number of the signal that ended a process.
inline constexpr int kSignalled = 128;

// Waits for a child, and returns its exit status, encoded as a shell does.
int reap(pid_t child);

// Waits for a child to end for as long as `keepWaiting` returns true, which is asked every few milliseconds.
// Returns whether the child ended. The caller must still `reap` it.
bool waitWhile(pid_t child, FunctionRef<bool()> keepWaiting);

}  // namespace saber::host
