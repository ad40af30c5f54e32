// Long-lived workers, one for each core.
#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "core/function_ref.h"
#include "core/wire.h"
#include "host/budget.h"
#include "profiler/driver/worker.h"

namespace saber::profiler {

class Pool {
public:
  Pool(const Program& program, store::Workspace& workspace, Testimony& testimony, unsigned jobs);

  // Calls `work` for each item below `count` with a worker to itself, and shows progress.
  void forEach(std::string activity, std::size_t count, FunctionRef<void(std::size_t item, Worker&)> work);
  // The same with workers that have run nothing yet.
  void forEachFresh(std::string activity, std::size_t count,
                    FunctionRef<void(std::size_t item, Worker&)> work);

  // Why no more jobs may start, if so. Short of memory, it first ends the caller's worker, whose successor
  // loads only what it needs.
  std::optional<host::Halt> haltFor(const host::Budget& budget, Worker& worker) const;

private:
  void share(std::deque<Worker>& workers, std::string activity, std::size_t count,
             FunctionRef<void(std::size_t, Worker&)> work);

  const Program& program_;
  Testimony& testimony_;
  unsigned jobs_;
  std::string codeBases_;
  ObjectFiles objects_;
  std::deque<Worker> workers_;
};

// The answer to a job, or why there is none.
template <class Answer>
std::variant<Answer, Failed> ask(Worker& worker, const Job& job) {
  auto reply = worker.perform(job);
  if (auto* failed = std::get_if<Failed>(&reply)) return std::move(*failed);
  try {
    return wire::decode<Answer>(std::get<Done>(reply).answer);
  } catch (const wire::Malformed&) {
    worker.stop();
    return Failed{"it damages its worker"};
  }
}

}  // namespace saber::profiler
