#include "profiler/driver/pool.h"

#include <unistd.h>

#include "host/parallel.h"
#include "host/progress.h"

namespace saber::profiler {

Pool::Pool(const Program& program, store::Workspace& workspace, Testimony& testimony, unsigned jobs)
    : program_(program), testimony_(testimony), jobs_(std::max(1U, jobs)), objects_(program, workspace) {}

void Pool::share(std::deque<Worker>& workers, std::string activity, std::size_t count,
                 FunctionRef<void(std::size_t, Worker&)> work) {
  if (count == 0) return;
  if (codeBases_.empty()) codeBases_ = wire::encode(program_.codeBases());
  while (workers.size() < std::min<std::size_t>(jobs_, count))
    workers.emplace_back(codeBases_, objects_, testimony_);
  // Started here, on the thread that lasts. One that a lane had to start again died with that lane's thread,
  // which its next job finds out.
  for (Worker& worker : workers) worker.start();
  host::Progress progress(std::move(activity), count);
  host::forEach(count, jobs_, [&](std::size_t item, unsigned lane) {
    work(item, workers[lane]);
    progress.advance();
  });
  objects_.rest();
}

void Pool::forEach(std::string activity, std::size_t count,
                   FunctionRef<void(std::size_t item, Worker&)> work) {
  if (count > 0 && objects_.tiers.promote()) workers_.clear();
  share(workers_, std::move(activity), count, work);
}

std::optional<host::Halt> Pool::haltFor(const host::Budget& budget, Worker& worker) const {
  if (host::wasInterrupted()) return host::Halt::Interrupt;
  if (budget.deadline && host::Budget::Clock::now() >= *budget.deadline) return host::Halt::TimeLimit;
  if (!budget.memory) return std::nullopt;
  const std::uint64_t own = host::privateMemory(::getpid());
  constexpr std::uint64_t kNewWorker = 16 << 20;
  if (own + workers_.size() * kNewWorker > *budget.memory) return host::Halt::MemoryLimit;
  if (worker.memory() > (*budget.memory - own) / workers_.size()) worker.stop();
  return std::nullopt;
}

void Pool::forEachFresh(std::string activity, std::size_t count,
                        FunctionRef<void(std::size_t item, Worker&)> work) {
  std::deque<Worker> fresh;
  share(fresh, std::move(activity), count, work);
}

}  // namespace saber::profiler
