#include "driver/driver.h"

#include <algorithm>

#include "core/callbacks.h"
#include "core/same_signature.h"
#include "driver/entry_points.h"
#include "driver/halted.h"
#include "evidence/sufficiency.h"

namespace saber::driver {
namespace {

using namespace evidence;

// Each job of a fix search first replays the subject's calls, so it needs enough candidates to be worth that.
constexpr std::size_t kCandidatesPerJob = 64;
// The share of a time limit that studies may take. Functions that are studied and never compared give no
// result.
constexpr double kShareForStudies = 0.6;
constexpr double kShareForHarvests = 0.1;
constexpr std::size_t kMostHarvestedInputs = 12;  // for one function
constexpr std::size_t kMostHarvestedForRevisions = 64;

// A hash of what a study records about a function besides its behaviour: names, types and line numbers.
Hash appearanceOf(const Program& program, FunctionId id) {
  const Function& function = program.function(id);
  Hash hash = mix(hashText(function.signature), function.line);
  for (const Branch& branch : function.branches) hash = mix(hash, branch.line);
  // The signature does not say what a typedef stands for.
  hash = hashText(program.type(id, function.result)->name, hash);
  for (const Parameter& parameter : function.parameters)
    hash = hashText(program.type(id, parameter.type)->name, hash);
  return hash;
}

// Whether the solver's step will find the two identical, unless the mapping exchanges their parameters.
bool mayBeExactCopies(const Program& program, FunctionPair pair) {
  return program.reachSameCode(pair[0], pair[1]) && takeSameParameters(program, pair[0], pair[1]) &&
         haveSameResult(program, pair[0], pair[1]);
}

// Orders the functions as the first of each file, then the second of each, and so on. In their original
// order, all workers would wait for the same file to be compiled.
void interleaveFiles(std::vector<FunctionId>& functions, const Program& program) {
  std::map<UnitId, std::size_t> seen;
  std::vector<std::size_t> rank(program.functions().size());
  for (const FunctionId id : functions) rank[indexOf(id)] = seen[program.home(id).unit]++;
  std::ranges::sort(functions, {}, [&](FunctionId id) { return std::pair(rank[indexOf(id)], id); });
}

}  // namespace

void Driver::harvest(std::span<const FunctionId> wanted) {
  std::set<FunctionId> takers;
  std::ranges::copy_if(wanted, std::inserter(takers, takers.end()),
                       [&](FunctionId id) { return takesObjects(program_, id); });
  if (takers.empty()) return;
  if (!entries_) entries_ = entryPointsOf(program_);
  std::vector<FunctionId> entries;
  std::ranges::copy_if(*entries_, std::back_inserter(entries), [&](FunctionId entry) {
    // A comparison passes the older revision's inputs on to the newer, so one of them is enough.
    const bool isOfNewer = options_.hints.comparing == Comparing::Revisions &&
                           &program_.codeBase(entry) != program_.codeBases().data();
    return !isOfNewer && !harvests_.contains(entry) &&
           std::ranges::any_of(program_.reach(entry).functions,
                               [&](FunctionId id) { return takers.contains(id); });
  });
  if (entries.empty()) return;
  Batch batch{"Running entry points", entries.size(), store::CacheKind::Harvest, {}, kShareForHarvests};
  for (const FunctionId id : entries) {
    const Hash code = mix(mix(keys_.of(id), program_.dependencyHash(id)), runner_.operations().hashFor(id));
    batch.keys.push_back(mix(mix(code, options_.seed), runner_.hintsHash()));
  }
  auto results =
      runner_.run<HarvestJob>(batch, [&](std::size_t i) { return HarvestJob{entries[i], options_.seed}; });
  for (std::size_t i = 0; i < entries.size(); ++i)
    harvests_[entries[i]] = std::move(results[i].answer).value_or(std::vector<HarvestedInput>());
  // The order is that of all entry points, so that it does not depend on which functions were asked for
  // first.
  harvested_.clear();
  const std::size_t most =
      options_.hints.comparing == Comparing::Revisions ? kMostHarvestedForRevisions : kMostHarvestedInputs;
  for (const FunctionId entry : *entries_) {
    const auto harvest = harvests_.find(entry);
    if (harvest == harvests_.end()) continue;
    for (const HarvestedInput& found : harvest->second) {
      const std::optional<FunctionId> function = keys_.find(found.function, entry);
      if (function && harvested_[*function].size() < most) harvested_[*function].push_back(&found.input);
    }
  }
}

std::vector<Value> Driver::harvestedFor(FunctionId id) const {
  std::vector<Value> inputs;
  const auto found = harvested_.find(id);
  if (found == harvested_.end() || !takesObjects(program_, id)) return inputs;
  for (const Value* input : found->second) inputs.push_back(*input);
  return inputs;
}

void Driver::study(std::span<const FunctionId> functions, Planning planning, solver::Effort solving) {
  harvest(functions);
  std::vector<FunctionId> runnable;
  for (const FunctionId id : functions) {
    const auto [entry, isNew] = studies_.try_emplace({id, planning});
    if (!isNew) continue;
    auto& [key, study] = entry->second;
    key = mix(keys_.of(id), appearanceOf(program_, id));
    key = mix(mix(key, program_.dependencyHash(id)), runner_.operations().hashFor(id));
    key = mix(mix(key, options_.seed), runner_.recordings().hashFor(id));
    key = mix(key, hashValue(Value::list(harvestedFor(id))));
    key = mix(mix(key, runner_.hintsHash()), indexOf(planning));
    key = mix(key, hashOfCallbacks(program_, id));
    study.branches.resize(program_.function(id).branches.size());
    study.skipped = message(program_.function(id).refusal);
    if (study.analysed()) runnable.push_back(id);
  }
  interleaveFiles(runnable, program_);
  runStudies(runnable, planning, {});
  solveForUntakenBranches(runnable, planning, solving);
}

void Driver::studyOwnShare(std::span<const FunctionId> functions) {
  harvest(functions);
  // Neighbours need the same compiled files, so they stay together. Several runs of them even out the shares.
  constexpr std::size_t kRunsPerShard = 8;
  const std::size_t runLength = functions.size() / (kRunsPerShard * sharing().shard->count) + 1;
  std::vector<FunctionId> own;
  for (std::size_t i = 0; i < functions.size(); ++i) {
    if (sharing().shard->owns(i / runLength)) own.push_back(functions[i]);
  }
  study(own);
}

void Driver::runStudies(std::span<const FunctionId> runnable, Planning planning, const SolvedInputs& solved) {
  Batch batch{"Studying functions", runnable.size(), store::CacheKind::Study, {}, kShareForStudies};
  // A shard that repeats its studies does not know yet where the other shards have used fuel.
  batch.keepsTiers = !solved.empty();
  for (const FunctionId id : runnable) batch.keys.push_back(studies_.at({id, planning}).key);
  auto results = runner_.run<StudyJob>(batch, [&](std::size_t i) {
    StudyJob job{runnable[i], options_.seed, harvestedFor(runnable[i]), planning};
    if (solved.contains(job.function)) job.solved = solved.at(job.function);
    return job;
  });
  for (std::size_t i = 0; i < runnable.size(); ++i) {
    Study& study = studies_.at({runnable[i], planning}).study;
    if (results[i].answer) {
      study = std::move(*results[i].answer);
    } else if (results[i].halt) {
      study.skipped = {Cause::StoppedBeforeItsTurn};
      shortfall_.cause = results[i].halt;
      shortfall_.functions.insert(runnable[i]);
    } else {
      study.skipped = results[i].failure;
    }
    executions_ += study.calls;
  }
}

// On assumed memory, how to call a function follows from its types alone. So one that never completes can be
// given the inputs of the other.
std::array<Studied, 2> Driver::studied(const CompareRequest& request) const {
  const std::array studies = {&studyOf(request.pair[0], request.planning),
                              &studyOf(request.pair[1], request.planning)};
  const auto modelOf = [&](SideIndex side) {
    return studies[studies[side]->analysed() ? side : otherSide(side)]->model;
  };
  return {{{request.pair[0], modelOf(0)}, {request.pair[1], modelOf(1)}}};
}

std::vector<Comparison> Driver::compare(std::span<const CompareRequest> requests, Effort effort) {
  Batch batch{"Comparing pairs", requests.size(), store::CacheKind::Comparison};
  for (const auto& [pair, mapping, seedInputs, planning, goals] : requests) {
    Hash key = indexOf(effort);
    for (const SideIndex side : kSides) {
      key = mix(key, studies_.at({pair[side], planning}).key);
      for (const Goal& goal : goals[side]) key = mix(mix(key, keys_.of(goal.function)), goal.branch);
    }
    batch.keys.push_back(hashText(wire::encode(mapping) + wire::encode(seedInputs), key));
  }
  auto results = runner_.run<CompareJob>(batch, [&](std::size_t i) {
    const auto& [pair, mapping, seedInputs, planning, goals] = requests[i];
    const bool cannotBeSame =
        missingEvidence(studyOf(pair[0], planning), 0) || missingEvidence(studyOf(pair[1], planning), 1);
    // A search cannot add to the proof that identical code gives.
    const bool needsOnlyWitness =
        effort == Effort::Usual && (cannotBeSame || mayBeExactCopies(program_, pair));
    return CompareJob{studied(requests[i]), options_.seed, needsOnlyWitness ? Effort::Short : effort, mapping,
                      seedInputs,           goals};
  });
  std::vector<Comparison> comparisons(requests.size());
  for (std::size_t i = 0; i < requests.size(); ++i) {
    if (results[i].answer) {
      comparisons[i] = std::move(*results[i].answer);
    } else if (results[i].halt) {
      shortfall_.cause = results[i].halt;
      shortfall_.pairs.insert(requests[i].pair);
    } else {
      comparisons[i] = {MappingFailure::WorkerFailed, results[i].failure};
    }
    executions_ += comparisons[i].calls;
  }
  confirmWitnesses(requests, batch.keys, comparisons);
  return comparisons;
}

// The cached comparison is replaced by the checked one, so that a later run needs no worker.
void Driver::confirmWitnesses(std::span<const CompareRequest> requests, std::span<const Hash> keys,
                              std::span<Comparison> comparisons) {
  std::vector<std::size_t> unconfirmed;
  for (std::size_t i = 0; i < comparisons.size(); ++i) {
    if (comparisons[i].witness && !comparisons[i].isWitnessConfirmed) unconfirmed.push_back(i);
  }
  Batch batch{.activity = "Confirming witnesses",
              .count = unconfirmed.size(),
              .cache = store::CacheKind::Comparison,
              .budgetShare = std::nullopt,
              .workers = Pool::Workers::Confirming};
  // Only shards that run side by side can use each other's answers.
  if (sharing().shard) {
    for (const std::size_t i : unconfirmed) batch.keys.push_back(hashText("confirmed", keys[i]));
  }
  const auto results = runner_.run<ConfirmJob>(batch, [&](std::size_t item) {
    const Comparison& comparison = comparisons[unconfirmed[item]];
    return ConfirmJob{studied(requests[unconfirmed[item]]), comparison.mapping,
                      comparison.witnessInput.decode()};
  });
  for (std::size_t item = 0; item < unconfirmed.size(); ++item) {
    Comparison& comparison = comparisons[unconfirmed[item]];
    comparison.isWitnessConfirmed = results[item].answer.value_or(false);
    if (!comparison.isWitnessConfirmed) {
      comparison.witness = comparison.deeperWitness = std::nullopt;
      comparison.agreeWhen.reset();
      comparison.swap.reset();
      comparison.unstable = true;
    }
    // A worker that gave no answer may have been killed from outside.
    if (!results[item].answer) continue;
    runner_.replaceCachedAnswer(store::CacheKind::Comparison, keys[unconfirmed[item]],
                                wire::encode(comparison));
  }
}

WitnessTestJob::Answer Driver::writeTests(const DifferingInput& difference,
                                          const std::array<ApiSurface, 2>& surfaces) {
  const Batch batch{.activity = "Writing tests", .count = 1, .budgetShare = std::nullopt};
  auto results = runner_.run<WitnessTestJob>(batch, [&](std::size_t /*only*/) {
    return WitnessTestJob{studied({.pair = difference.pair, .planning = difference.planning}),
                          difference.mapping, difference.input, surfaces};
  });
  const WitnessTest failed{.whyNone = results.front().failure};
  return std::move(results.front().answer).value_or(WitnessTestJob::Answer{failed, failed});
}

FixSearchResult Driver::searchForFixes(FunctionId subject, std::span<const TestCall> validCalls,
                                       std::span<const FunctionId> candidates) {
  const auto runShares = [&](std::span<const FunctionId> all, std::size_t each, std::size_t count) {
    auto results = runner_.run<FixSearchJob>(
        {"Finding clones of " + program_.function(subject).name, count}, [&](std::size_t i) {
          FixSearchJob job{studied(subject), {validCalls.begin(), validCalls.end()}, {}, options_.seed};
          for (std::size_t at = i * each; at < std::min(all.size(), (i + 1) * each); ++at)
            job.candidates.push_back(studied(all[at]));
          return job;
        });
    for (const auto& result : results) stopAt(result.halt);
    return results;
  };
  FixSearchResult whole;
  const auto merge = [&](std::optional<FixSearchResult>& part) {
    if (!part) return false;
    whole.validInputs = std::max(whole.validInputs, part->validInputs);
    whole.calls += part->calls;
    std::ranges::move(part->candidates, std::back_inserter(whole.candidates));
    return true;
  };
  auto shares = runShares(candidates, kCandidatesPerJob,
                          (candidates.size() + kCandidatesPerJob - 1) / kCandidatesPerJob);
  for (std::size_t i = 0; i < shares.size(); ++i) {
    // If a job failed but one with no candidates succeeds, then some candidate kills its worker. Try each
    // candidate on its own.
    if (merge(shares[i].answer) || !merge(runShares({}, 1, 1).front().answer)) continue;
    const auto rest = candidates.subspan(i * kCandidatesPerJob);
    for (auto& single : runShares(rest, 1, std::min(rest.size(), kCandidatesPerJob))) merge(single.answer);
  }
  executions_ += whole.calls;
  return whole;
}

std::vector<CandidateOutcome> Driver::candidateOutcomes(FunctionId subject, const FixCandidate& candidate,
                                                        std::span<const RecordedCall> calls) {
  if (calls.empty()) return {};
  auto results = runner_.run<CandidateOutcomesJob>({"Running a clone", 1}, [&](std::size_t /*only*/) {
    return CandidateOutcomesJob{{studied(subject), studied(candidate.function)},
                                candidate.comparison.mapping,
                                {calls.begin(), calls.end()}};
  });
  stopAt(results.front().halt);
  std::vector<CandidateOutcome> outcomes =
      std::move(results.front().answer).value_or(std::vector<CandidateOutcome>());
  outcomes.resize(calls.size());
  executions_ += 2 * calls.size();
  return outcomes;
}

}  // namespace saber::driver
