#include "driver/pool.h"

#include <unistd.h>

#include "host/parallel.h"
#include "host/progress.h"

namespace saber::driver {

Pool::Pool(const Program& program, store::Workspace& workspace, evidence::RecordingSource& recordings,
           const evidence::InputHints& hints, unsigned jobs)
    : program_(program),
      recordings_(recordings),
      jobs_(std::max(1U, jobs)),
      startUp_{.hints = wire::encode(hints)},
      objects_(program, workspace) {}

void Pool::forEach(std::string activity, std::size_t count, Workers which,
                   FunctionRef<void(std::size_t item, Worker&)> work) {
  if (count == 0) return;
  std::deque<Worker>& workers = workers_[indexOf(which)];
  if (startUp_.codeBases.empty()) startUp_.codeBases = wire::encode(program_.codeBases());
  // A witness is quick to repeat, and each worker holds the whole program.
  const unsigned lanes = which == Workers::Confirming ? (jobs_ + 1) / 2 : jobs_;
  while (workers.size() < std::min<std::size_t>(lanes, count))
    workers.emplace_back(startUp_, objects_, recordings_);
  // Workers are started here, on the long-lived thread, because a worker dies with the thread that started
  // it. One that a pool thread had to restart has died in that way, and its next job finds that out.
  for (Worker& worker : workers) worker.start();
  host::Progress progress(std::move(activity), count);
  host::forEach(count, lanes, [&](std::size_t item, unsigned lane) {
    work(item, workers[lane]);
    progress.advance();
  });
  objects_.stopCompilers();
}

std::optional<host::Halt> Pool::haltFor(const host::Budget& budget, Worker& worker) const {
  if (host::wasInterrupted()) return host::Halt::Interrupt;
  if (budget.deadline && host::Budget::Clock::now() >= *budget.deadline) return host::Halt::TimeLimit;
  if (!budget.memory) return std::nullopt;
  const std::uint64_t own = host::privateMemory(::getpid());
  constexpr std::uint64_t kNewWorker = 16 << 20;
  const std::size_t count = workers_[0].size() + workers_[1].size();
  if (own + count * kNewWorker > *budget.memory) return host::Halt::MemoryLimit;
  if (worker.memory() > (*budget.memory - own) / count) worker.stop();
  return std::nullopt;
}

}  // namespace saber::driver
