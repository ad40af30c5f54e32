#include "profiler/study/recorded_call_replay.h"

#include <algorithm>

#include "profiler/execution/passing.h"
#include "profiler/replay/replay.h"
#include "profiler/replay/snapshots.h"
#include "profiler/study/recorded_inputs.h"

namespace saber::profiler::study {
namespace {

using namespace execution;

// The limits for one call and for all calls of a function: about 15 ms and 200 ms.
constexpr std::int64_t kFuelPerCall = 3'000'000;
constexpr std::int64_t kFuelInAll = 40'000'000;

}  // namespace

RecordedCallReplay::RecordedCallReplay(Context& context, FunctionId function)
    : RecordedCallReplay(context, function, context.recordingSource.callsOf(function)) {}

RecordedCallReplay::RecordedCallReplay(Context& context, FunctionId function,
                                       std::vector<evidence::TestCall> calls)
    : context_(context), id_(function), calls_(std::move(calls)), outcomes_(calls_.size()) {
  const abi::Thunk thunk =
      calls_.empty() ? nullptr : context.loader.function(context.program.home(function)).thunk;
  std::int64_t fuel = 0;
  for (std::size_t i = 0; thunk && i < calls_.size() && fuel < kFuelInAll; ++i) {
    if (calls_[i].call.isWritten) continue;
    outcomes_[i] = replay(calls_[i].call, thunk);
    fuel += outcomes_[i].fuel;
  }
  std::sort(branches_.begin(), branches_.end());
  branches_.erase(std::unique(branches_.begin(), branches_.end()), branches_.end());
}

// Pointer results are not compared, because a replay and an ordinary call read them differently.
bool RecordedCallReplay::comparesResult() const {
  const TypeRef result = context_.program.type(id_, context_.program.function(id_).result);
  return result->kind != TypeKind::Void && result->kind != TypeKind::Pointer &&
         result->kind != TypeKind::Reference && withoutIterator(result) == result;
}

RecordedCallReplay::Outcome RecordedCallReplay::replay(const RecordedCall& call, abi::Thunk thunk) {
  replay::Replay replay(context_.program, id_, call, context_.snapshots().finderFor(id_));
  if (!replay.restore(kFuelPerCall)) return {Status::Dropped};
  const guards::Ending ending = replay.run(thunk).ending;
  Outcome outcome{replay.reproduced(ending) ? Status::Reproduced : Status::Dropped, static_cast<Hash>(ending),
                  guards::fuelUsed()};
  for (const abi::BranchCounter* counter : guards::branchesHit()) {
    outcome.behaviour = mix(mix(outcome.behaviour, counter->id), counter->hits);
    if (outcome.status == Status::Reproduced) branches_.push_back(counter->id);
  }
  if (ending == guards::Ending::Returned && comparesResult()) {
    Value result;
    layout::Reading reading{execution::arena()};
    context_.layouts.of(context_.program.type(id_, context_.program.function(id_).result))
        .read(replay.result(), result, reading);
    outcome.behaviour = hashValue(result, outcome.behaviour);
  }
  return outcome;
}

Hash RecordedCallReplay::behaviourOf(const Harness& harness, const Call& call) const {
  auto behaviour = static_cast<Hash>(call.ending);
  for (const auto& [branch, hits] : call.branches) behaviour = mix(mix(behaviour, branch), hits);
  // The result's slot is the last.
  return call.returned() && comparesResult()
             ? hashValue(call.after.items[harness.slots().size() - 1], behaviour)
             : behaviour;
}

std::vector<RecordedInput> RecordedCallReplay::inputsFor(Harness& harness) {
  std::vector<RecordedInput> inputs;
  Call call;
  for (std::size_t i = 0; i < calls_.size(); ++i) {
    const RecordedCall& recorded = calls_[i].call;
    Outcome& outcome = outcomes_[i];
    const bool isWanted = outcome.status == Status::Reproduced ||
                          (outcome.status == Status::Dropped && calls_[i].isOfFailingTest);
    std::optional<Input> input;
    if (recorded.isWritten) {
      input = writtenInput(harness, recorded);
      outcome.status = Status::Dropped;
    } else if (isWanted) {
      input = recordedInput(harness, recorded);
    }
    if (!input) continue;

    harness.tieLengths(*input);
    harness.run(*input, call);
    if (call.trouble == Call::Trouble::NotBuilt) continue;
    if (recorded.isWritten) {
      if (!gaveWrittenOutputs(harness, recorded, call)) continue;
      outcome.status = Status::Reproduced;
    }
    inputs.push_back({&calls_[i], std::move(*input),
                      recorded.isWritten || behaviourOf(harness, call) == outcome.behaviour});
  }
  return inputs;
}

std::int64_t RecordedCallReplay::usualFuel() const {
  std::vector<std::int64_t> amounts;
  for (std::size_t i = 0; i < calls_.size(); ++i) {
    if (outcomes_[i].status == Status::Reproduced && calls_[i].call.returned)
      amounts.push_back(outcomes_[i].fuel);
  }
  std::sort(amounts.begin(), amounts.end());
  return amounts.empty() ? 0 : amounts[(amounts.size() - 1) / 2];
}

std::uint32_t RecordedCallReplay::count(Status status) const {
  return std::ranges::count_if(outcomes_, [&](const Outcome& outcome) { return outcome.status == status; });
}

}  // namespace saber::profiler::study
