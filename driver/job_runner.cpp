#include "driver/job_runner.h"

#include "core/portable_key.h"
#include "driver/job_log.h"
#include "host/parallel.h"

namespace saber::driver {
namespace {

using namespace evidence;

struct CachedJob {
  std::string answer;
  FuelByFile fuel;
  SABER_SERIALIZE(answer, fuel)
};

// The functions that a job is about, for the job log.
std::string functionsOf(const Job& job, const Program& program) {
  const auto nameOf = [&](FunctionId id) {
    return ' ' + program.codeBase(id).name + ':' + program.function(id).name;
  };
  if (const auto* study = std::get_if<StudyJob>(&job)) return nameOf(study->function);
  const auto* compare = std::get_if<CompareJob>(&job);
  return compare ? nameOf(compare->pair[0].function) + nameOf(compare->pair[1].function) : "";
}

Hash hashOf(const InputHints& hints, const Program& program, const OperationIndex& operations) {
  Hash hash = indexOf(hints.comparing);
  for (const FunctionId factory : hints.factories)
    hash = mix(mix(mix(hash, portableKey(program, factory)), program.dependencyHash(factory)),
               operations.hashFor(factory));
  return hashText(wire::encode(hints.samples), hash);
}

}  // namespace

JobRunner::JobRunner(const Program& program, store::Workspace& workspace, Options options)
    : program_(program),
      workspace_(workspace),
      options_(std::move(options)),
      operations_(program),
      hintsHash_(hashOf(options_.hints, program, operations_)),
      recordings_(program, operations_, store::Recordings(workspace)),
      pool_(program, workspace, recordings_, options_.hints, options_.jobs) {}

void JobRunner::runAll(const Batch& batch, FunctionRef<Job(std::size_t)> jobAt,
                       FunctionRef<void(std::size_t, std::string_view)> takeAnswer,
                       FunctionRef<void(std::size_t, Reason, std::optional<host::Halt>)> takeFailure) {
  // Whether a witness still has to be confirmed depends on the cache, so that work must not affect the tiers.
  const bool isSearch = batch.workers == Pool::Workers::Searching;
  if (isSearch && !batch.keepsTiers && pool_.tiers().promote()) pool_.stopWorkers();
  const auto take = [&](std::size_t i, const CachedJob& job) {
    takeAnswer(i, job.answer);
    if (isSearch) pool_.tiers().addFuel(job.fuel);
  };
  const auto takeCached = [&](std::size_t i) {
    const auto bytes = workspace_.cached(batch.cache, batch.keys[i], cacheScope());
    if (bytes) take(i, wire::decode<CachedJob>(*bytes));
    return bytes.has_value();
  };
  std::vector<char> isCached(batch.count);
  host::forEach(batch.keys.size(), options_.jobs,
                [&](std::size_t i, unsigned /*lane*/) { isCached[i] = takeCached(i) ? 1 : 0; });
  std::vector<std::size_t> missing;
  for (std::size_t i = 0; i < batch.count; ++i) {
    if (!isCached[i]) missing.push_back(i);
  }
  const store::Sharing& sharing = workspace_.sharing();
  sharing.putOwnFirst(missing);

  const host::Budget budget = options_.budget.part(batch.budgetShare.value_or(1));
  pool_.forEach(batch.activity, missing.size(), batch.workers, [&](std::size_t item, Worker& worker) {
    const std::size_t i = missing[item];
    if (sharing.shard && !batch.keys.empty() && takeCached(i)) return;
    if (const auto halt = pool_.haltFor(budget, worker); halt && batch.budgetShare)
      return takeFailure(i, {}, halt);
    const Job job = jobAt(i);
    const LoggedJob logged(batch.activity + functionsOf(job, program_));
    auto reply = worker.perform(job);
    // Ctrl-C may end a process that the job waits for, so its answer cannot be trusted then.
    if (batch.budgetShare && host::wasInterrupted()) return takeFailure(i, {}, host::Halt::Interrupt);
    if (auto* failed = std::get_if<Failed>(&reply)) {
      if (failed->reason.cause == Cause::EndsWorker) hasLostJobs_ = true;
      return takeFailure(i, std::move(failed->reason), {});
    }
    const CachedJob done{std::move(std::get<Done>(reply).answer), worker.fuelOfLastJob()};
    try {
      take(i, done);
    } catch (const wire::Malformed&) {
      worker.stop();
      return takeFailure(i, {Cause::DamagesWorker}, {});
    }
    if (!batch.keys.empty()) workspace_.cache(batch.cache, batch.keys[i], wire::encode(done), cacheScope());
  });
}

void JobRunner::replaceCachedAnswer(store::CacheKind cache, Hash key, std::string answer) {
  const auto bytes = workspace_.cached(cache, key, cacheScope());
  if (!bytes) return;
  const CachedJob replaced{std::move(answer), wire::decode<CachedJob>(*bytes).fuel};
  workspace_.cache(cache, key, wire::encode(replaced), cacheScope());
}

}  // namespace saber::driver
