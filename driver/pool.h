// A pool of long-lived workers, the sandboxed processes that run the user's functions. It spreads work over
// them in parallel, and keeps them within the time and memory limits.
#pragma once

#include <array>
#include <deque>
#include <string>

#include "core/function_ref.h"
#include "core/wire.h"
#include "driver/worker.h"
#include "evidence/input_hints.h"
#include "host/budget.h"

namespace saber::driver {

class Pool {
public:
  Pool(const Program& program, store::Workspace& workspace, evidence::RecordingSource& recordings,
       const evidence::InputHints& hints, unsigned jobs);

  enum class Workers : std::uint8_t {
    Searching,
    Confirming,  // they only repeat witnesses, so that no search can have left anything behind in them
  };

  // Calls `work` for each item below `count` with a worker that no other call is using, and shows progress.
  void forEach(std::string activity, std::size_t count, Workers which,
               FunctionRef<void(std::size_t item, Worker&)> work);

  // Returns the reason why no more jobs may start, if there is one. If the caller's worker uses more than its
  // share of memory, it is stopped, so that its replacement loads only what it needs.
  std::optional<host::Halt> haltFor(const host::Budget& budget, Worker& worker) const;

  Tiers& tiers() { return objects_.tiers; }

  void stopWorkers() {
    for (std::deque<Worker>& workers : workers_) workers.clear();
  }

private:
  const Program& program_;
  evidence::RecordingSource& recordings_;
  unsigned jobs_;
  StartUpMessages startUp_;  // the code bases are encoded only when the first worker is needed
  ObjectFiles objects_;
  std::array<std::deque<Worker>, 2> workers_;  // for each value of Workers
};

}  // namespace saber::driver
