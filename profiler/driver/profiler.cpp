#include "profiler/driver/profiler.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <numeric>

#include "host/parallel.h"
#include "profiler/driver/halted.h"
#include "profiler/driver/job_log.h"
#include "profiler/driver/pool.h"
#include "profiler/evidence/bar.h"
#include "profiler/evidence/claim.h"
#include "profiler/evidence/operations.h"
#include "profiler/protocol/understudy.h"
#include "profiler/recording/stored_testimony.h"

namespace saber::profiler {
namespace {

// Each job of an audition replays the subject's calls first, so it should then have enough to do.
constexpr std::size_t kCandidatesPerJob = 64;
// Of a time limit. Functions that were studied and never compared would give no result.
constexpr double kShareForStudies = 0.6;

// What a study shows of a function besides its behaviour: names, types and lines.
Hash appearanceOf(const Program& program, FunctionId id) {
  const Function& function = program.function(id);
  Hash hash = mix(hashText(function.signature, program.key(id)), function.line);
  for (const Branch& branch : function.branches) hash = mix(hash, branch.line);
  for (const GlobalId global : program.reach(id).globals) hash = hashText(program.global(global).name, hash);
  return hash;
}

void merge(Audition part, Audition& whole) {
  whole.validInputs = std::max(whole.validInputs, part.validInputs);
  whole.calls += part.calls;
  std::move(part.understudies.begin(), part.understudies.end(), std::back_inserter(whole.understudies));
}

}  // namespace

class Profiler::Driver {
public:
  Driver(const Program& program, store::Workspace& workspace, Options options)
      : program_(program),
        workspace_(workspace),
        options_(options),
        operations_(program),
        testimony_(program, operations_, store::Recordings(workspace)),
        pool_(program, workspace, testimony_, options.jobs) {}

  void study(std::span<const FunctionId> functions) {
    std::vector<FunctionId> missing;
    for (const FunctionId id : functions) {
      const auto [entry, isNew] = studies_.try_emplace(id);
      if (!isNew) continue;
      Known& known = entry->second;
      known.key = mix(mix(mix(appearanceOf(program_, id), program_.reachHash(id)), operations_.hashFor(id)),
                      options_.seed);
      known.key = mix(known.key, testimony_.hashFor(id));
      known.study.branches.resize(program_.function(id).branches.size());
      known.study.skipped = program_.function(id).refusal;
      if (known.study.analysed()) missing.push_back(id);
    }
    const std::vector<FunctionId> runnable = missing;
    dropRecalled(missing, [&](FunctionId id) {
      Known& known = studies_.at(id);
      return recall(store::CacheKind::Study, known.key, known.study);
    });
    // In their own order, all workers would wait for the same file to be compiled.
    const std::vector<FunctionId> order = interleaved(missing);
    const host::Budget budget = options_.budget.part(kShareForStudies);
    pool_.forEach("Studying functions", order.size(), [&](std::size_t item, Worker& worker) {
      Known& known = studies_.at(order[item]);
      const auto isLeftUndone = [&](std::optional<host::Halt> halt) {
        if (halt) known.study.skipped = "the run was stopped before its turn";
        return noteHalt(halt, shortfall_.functions, order[item]);
      };
      if (isLeftUndone(pool_.haltFor(budget, worker))) return;
      const LoggedJob logged("study " + nameOf(order[item]));
      auto answer = ask<Study>(worker, StudyJob{order[item], options_.seed});
      if (isLeftUndone(interruption())) return;
      if (const auto* failed = std::get_if<Failed>(&answer)) {
        known.study.skipped = failed->reason;
        return;
      }
      known.study = std::move(std::get<Study>(answer));
      workspace_.cache(store::CacheKind::Study, known.key, wire::encode(known.study));
    });
    for (const FunctionId id : runnable) executions_ += studyOf(id).calls;
  }

  const Study& studyOf(FunctionId function) const { return studies_.at(function).study; }

  std::vector<Comparison> compare(std::span<const Pair> pairs, Effort effort) {
    const auto keyOf = [&](const Pair& pair) {
      return mix(mix(studies_.at(pair[0]).key, studies_.at(pair[1]).key), static_cast<Hash>(effort));
    };
    std::vector<Comparison> comparisons(pairs.size());
    std::vector<std::size_t> missing(pairs.size());
    std::iota(missing.begin(), missing.end(), 0);
    dropRecalled(missing, [&](std::size_t i) {
      return recall(store::CacheKind::Comparison, keyOf(pairs[i]), comparisons[i]);
    });
    const auto remember = [&](std::size_t i) {
      workspace_.cache(store::CacheKind::Comparison, keyOf(pairs[i]), wire::encode(comparisons[i]));
    };

    std::vector<std::string> claims(pairs.size());
    pool_.forEach("Comparing pairs", missing.size(), [&](std::size_t item, Worker& worker) {
      const std::size_t i = missing[item];
      if (noteHalt(pool_.haltFor(options_.budget, worker), shortfall_.pairs, pairs[i])) return;
      const LoggedJob logged("compare " + nameOf(pairs[i][0]) + " " + nameOf(pairs[i][1]));
      auto answer =
          ask<Compared>(worker, CompareJob{withNotes(pairs[i]), options_.seed, effortFor(pairs[i], effort)});
      if (noteHalt(interruption(), shortfall_.pairs, pairs[i])) return;
      if (const auto* failed = std::get_if<Failed>(&answer)) {
        comparisons[i].whyNoMapping = "they cannot be run together: " + failed->reason;
        return;
      }
      comparisons[i] = std::move(std::get<Compared>(answer).comparison);
      claims[i] = std::move(std::get<Compared>(answer).claim);
      if (claims[i].empty()) remember(i);
    });

    std::erase_if(missing, [&](std::size_t i) { return claims[i].empty(); });
    pool_.forEachFresh("Confirming witnesses", missing.size(), [&](std::size_t item, Worker& worker) {
      const std::size_t i = missing[item];
      const auto answer = ask<bool>(worker, ConfirmJob{withNotes(pairs[i]), claims[i]});
      if (const bool* confirmed = std::get_if<bool>(&answer); !confirmed || !*confirmed) {
        comparisons[i].witness = comparisons[i].deeperWitness = std::nullopt;
        comparisons[i].unstable = true;
      }
      // The worker may have been killed from outside.
      if (!std::holds_alternative<Failed>(answer)) remember(i);
    });
    for (const Comparison& comparison : comparisons) executions_ += comparison.calls;
    return comparisons;
  }

  Audition audition(FunctionId subject, std::span<const Testified> validCalls,
                    std::span<const FunctionId> candidates) {
    std::vector<Audition> parts((candidates.size() + kCandidatesPerJob - 1) / kCandidatesPerJob);
    pool_.forEach(
        "Finding clones of " + program_.function(subject).name, parts.size(),
        [&](std::size_t item, Worker& worker) {
          const auto attempt = [&](std::span<const FunctionId> some) {
            AuditionJob job{
                {subject, studyOf(subject).notes}, {validCalls.begin(), validCalls.end()}, {}, options_.seed};
            for (const FunctionId id : some) job.candidates.push_back({id, studyOf(id).notes});
            stopAt(pool_.haltFor(options_.budget, worker));
            auto answer = ask<Audition>(worker, job);
            stopAt(interruption());
            if (auto* part = std::get_if<Audition>(&answer)) merge(std::move(*part), parts[item]);
            return std::holds_alternative<Audition>(answer);
          };
          const auto rest = candidates.subspan(item * kCandidatesPerJob);
          const auto share = rest.first(std::min(rest.size(), kCandidatesPerJob));
          // A candidate that ends its worker must not take the others with it.
          if (attempt(share) || !attempt({})) return;
          for (const FunctionId& id : share) attempt({&id, 1});
        });
    Audition whole;
    for (Audition& part : parts) merge(std::move(part), whole);
    executions_ += whole.calls;
    return whole;
  }

  std::vector<Turn> turns(FunctionId subject, const Understudy& understudy,
                          std::span<const RecordedCall> calls) {
    std::vector<Turn> found;
    pool_.forEach("Running a clone", calls.empty() ? 0 : 1, [&](std::size_t /*item*/, Worker& worker) {
      stopAt(pool_.haltFor(options_.budget, worker));
      auto answer = ask<std::vector<Turn>>(worker, TurnsJob{withNotes({subject, understudy.function}),
                                                            understudy.mapping,
                                                            {calls.begin(), calls.end()}});
      stopAt(interruption());
      if (auto* given = std::get_if<std::vector<Turn>>(&answer)) found = std::move(*given);
    });
    found.resize(calls.size());
    executions_ += 2 * calls.size();
    return found;
  }

  unsigned jobs() const { return options_.jobs; }
  std::uint64_t executions() const { return executions_; }
  const Shortfall& shortfall() const { return shortfall_; }

private:
  struct Known {
    Hash key = 0;
    Study study;
  };

  // Ctrl-C may end a process that a job waits for, so what it answers then cannot be trusted.
  static std::optional<host::Halt> interruption() {
    return host::wasInterrupted() ? std::optional(host::Halt::Interrupt) : std::nullopt;
  }

  template <class Item>
  bool noteHalt(std::optional<host::Halt> halt, std::set<Item>& undone, const Item& item) {
    if (!halt) return false;
    const std::lock_guard lock(shortfallMutex_);
    shortfall_.cause = halt;
    undone.insert(item);
    return true;
  }

  template <class Answer>
  bool recall(store::CacheKind kind, Hash key, Answer& answer) const {
    const auto bytes = workspace_.cached(kind, key);
    if (bytes) answer = wire::decode<Answer>(*bytes);
    return bytes.has_value();
  }

  template <class Item, class Recall>
  void dropRecalled(std::vector<Item>& items, Recall recallOne) const {
    std::vector<char> isRecalled(items.size());
    host::forEach(items.size(), options_.jobs,
                  [&](std::size_t i, unsigned /*lane*/) { isRecalled[i] = recallOne(items[i]); });
    std::vector<Item> left;
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (!isRecalled[i]) left.push_back(items[i]);
    }
    items = std::move(left);
  }

  Effort effortFor(const Pair& pair, Effort asked) const {
    const auto isThin = [&](FunctionId id) { return !whyThin(studyOf(id), {}).empty(); };
    return asked == Effort::Usual && std::ranges::any_of(pair, isThin) ? Effort::Glance : asked;
  }

  std::string nameOf(FunctionId id) const {
    return program_.codeBase(id).name + ':' + program_.function(id).name;
  }

  std::array<Studied, 2> withNotes(const Pair& pair) const {
    return {Studied{pair[0], studyOf(pair[0]).notes}, Studied{pair[1], studyOf(pair[1]).notes}};
  }

  // The first function of each file, then the second of each, and so on.
  std::vector<FunctionId> interleaved(std::vector<FunctionId> functions) const {
    std::map<UnitId, std::size_t> seen;
    std::map<FunctionId, std::size_t> turn;
    for (const FunctionId id : functions) turn[id] = seen[program_.home(id).unit]++;
    std::stable_sort(functions.begin(), functions.end(),
                     [&](FunctionId left, FunctionId right) { return turn[left] < turn[right]; });
    return functions;
  }

  const Program& program_;
  store::Workspace& workspace_;
  Options options_;
  OperationIndex operations_;
  recording::StoredTestimony testimony_;
  Pool pool_;
  std::map<FunctionId, Known> studies_;
  std::uint64_t executions_ = 0;
  Shortfall shortfall_;
  std::mutex shortfallMutex_;
};

Profiler::Profiler(const Program& program, store::Workspace& workspace, Options options)
    : driver_(std::make_unique<Driver>(program, workspace, options)) {}

Profiler::~Profiler() = default;

void Profiler::study(std::span<const FunctionId> functions) {
  driver_->study(functions);
}

const Study& Profiler::studyOf(FunctionId function) const {
  return driver_->studyOf(function);
}

std::vector<Comparison> Profiler::compare(std::span<const Pair> pairs, Effort effort) {
  return driver_->compare(pairs, effort);
}

Audition Profiler::audition(FunctionId subject, std::span<const Testified> validCalls,
                            std::span<const FunctionId> candidates) {
  return driver_->audition(subject, validCalls, candidates);
}

std::vector<Turn> Profiler::turns(FunctionId subject, const Understudy& understudy,
                                  std::span<const RecordedCall> calls) {
  return driver_->turns(subject, understudy, calls);
}

const Shortfall& Profiler::shortfall() const {
  return driver_->shortfall();
}

unsigned Profiler::jobs() const {
  return driver_->jobs();
}

std::uint64_t Profiler::executions() const {
  return driver_->executions();
}

}  // namespace saber::profiler
