// The one way to run jobs in workers, the sandboxed processes that execute the user's functions. It takes
// answers from the workspace's cache where it can, and starts no job once the time or memory limit is
// reached. A worker that crashes or hangs loses only its own job.
#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <vector>

#include "core/operations.h"
#include "driver/pool.h"
#include "driver/recording/stored_recordings.h"
#include "evidence/input_hints.h"

namespace saber::driver {

struct Options {
  unsigned jobs = 1;
  std::uint64_t seed = 0;
  host::Budget budget;
  evidence::InputHints hints;
};

// The result of one job. Exactly one of the three members is set.
template <class Answer>
struct JobResult {
  std::optional<Answer> answer;
  Reason failure;
  std::optional<host::Halt> halt;  // what kept it from running to its end
};

// How a number of jobs of one kind are run.
struct Batch {
  std::string activity;  // for the progress line
  std::size_t count = 0;
  // If there are keys, one for each job, then answers are looked up in this cache and added to it.
  store::CacheKind cache{};
  std::vector<Hash> keys;
  // The share of the remaining time that the jobs may take. Without one they run even after a limit is
  // reached.
  std::optional<double> budgetShare = 1;
  Pool::Workers workers = Pool::Workers::Searching;
  bool keepsTiers = false;  // no unit is optimised before it starts
};

class JobRunner {
public:
  JobRunner(const Program& program, store::Workspace& workspace, Options options);

  // `jobAt` is called from several threads, and only for the jobs that are not cached.
  template <class Job>
  std::vector<JobResult<typename Job::Answer>> run(const Batch& batch, FunctionRef<Job(std::size_t)> jobAt) {
    std::vector<JobResult<typename Job::Answer>> results(batch.count);
    runAll(
        batch, [&](std::size_t i) { return evidence::Job(jobAt(i)); },
        [&](std::size_t i, std::string_view bytes) {
          results[i].answer = wire::decode<typename Job::Answer>(bytes);
        },
        [&](std::size_t i, Reason failure, std::optional<host::Halt> halt) {
          results[i] = {std::nullopt, std::move(failure), halt};
        });
    return results;
  }

  void replaceCachedAnswer(store::CacheKind cache, Hash key, std::string answer);

  const Options& options() const { return options_; }
  // Covers the samples, and all the code that the named factories reach. It belongs in the cache key of every
  // job that makes inputs.
  Hash hintsHash() const { return hintsHash_; }
  // Recorded objects can reach any function, so with any recorded call, no answer is shared.
  store::CacheScope cacheScope() const {
    return recordings_.hasCalls() ? store::CacheScope::Private : store::CacheScope::Shared;
  }
  const OperationIndex& operations() const { return operations_; }
  recording::StoredRecordings& recordings() { return recordings_; }
  bool hasLostJobs() const { return hasLostJobs_; }
  void stopWorkers() { pool_.stopWorkers(); }

private:
  void runAll(const Batch& batch, FunctionRef<evidence::Job(std::size_t)> jobAt,
              FunctionRef<void(std::size_t, std::string_view)> takeAnswer,
              FunctionRef<void(std::size_t, Reason, std::optional<host::Halt>)> takeFailure);

  const Program& program_;
  store::Workspace& workspace_;
  Options options_;
  OperationIndex operations_;
  Hash hintsHash_;
  recording::StoredRecordings recordings_;
  Pool pool_;
  std::atomic<bool> hasLostJobs_ = false;
};

}  // namespace saber::driver
