#include "profiler/study/rehearsal.h"

#include <algorithm>

#include "profiler/execution/passing.h"
#include "profiler/replay/replay.h"
#include "profiler/replay/snapshots.h"
#include "profiler/study/recorded_inputs.h"

namespace saber::profiler {
namespace {

// For one call, and for all of a function's: about 15 ms and a fifth of a second.
constexpr std::int64_t kFuelPerCall = 3'000'000;
constexpr std::int64_t kFuelInAll = 40'000'000;

}  // namespace

Rehearsal::Rehearsal(Context& context, FunctionId function)
    : Rehearsal(context, function, context.testimony.callsOf(function)) {}

Rehearsal::Rehearsal(Context& context, FunctionId function, std::vector<Testified> calls)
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

// Where a pointer leads is read differently by a slot.
bool Rehearsal::comparesResult() const {
  const TypeRef result = context_.program.type(id_, context_.program.function(id_).result);
  return result->kind != TypeKind::Void && result->kind != TypeKind::Pointer &&
         result->kind != TypeKind::Reference && withoutIterator(result) == result;
}

Rehearsal::Outcome Rehearsal::replay(const RecordedCall& call, abi::Thunk thunk) {
  Replay replay(context_.program, id_, call, context_.snapshots().finderFor(id_));
  if (!replay.restore(kFuelPerCall)) return {Fate::Dropped};
  const guards::Ending ending = replay.run(thunk).ending;
  Outcome outcome{replay.reproduced(ending) ? Fate::Reproduced : Fate::Dropped, static_cast<Hash>(ending),
                  guards::fuelUsed()};
  for (const abi::BranchCounter* counter : guards::branchesHit()) {
    outcome.course = mix(mix(outcome.course, counter->id), counter->hits);
    if (outcome.fate == Fate::Reproduced) branches_.push_back(counter->id);
  }
  if (ending == guards::Ending::Returned && comparesResult()) {
    Value result;
    layout::Reading reading{arena()};
    context_.layouts.of(context_.program.type(id_, context_.program.function(id_).result))
        .read(replay.result(), result, reading);
    outcome.course = hashValue(result, outcome.course);
  }
  return outcome;
}

Hash Rehearsal::courseOf(const Subject& subject, const Call& call) const {
  auto course = static_cast<Hash>(call.ending);
  for (const auto& [branch, hits] : call.branches) course = mix(mix(course, branch), hits);
  // The result's slot is the last.
  return call.returned() && comparesResult() ? hashValue(call.after.items[subject.slots().size() - 1], course)
                                             : course;
}

std::vector<RecordedInput> Rehearsal::inputsFor(Subject& subject) {
  std::vector<RecordedInput> inputs;
  Call call;
  for (std::size_t i = 0; i < calls_.size(); ++i) {
    const RecordedCall& recorded = calls_[i].call;
    Outcome& outcome = outcomes_[i];
    const bool isWanted =
        outcome.fate == Fate::Reproduced || (outcome.fate == Fate::Dropped && calls_[i].isOfFailingTest);
    std::optional<Input> input;
    if (recorded.isWritten) {
      input = writtenInput(subject, recorded);
      outcome.fate = Fate::Dropped;
    } else if (isWanted) {
      input = recordedInput(subject, recorded);
    }
    if (!input) continue;

    subject.settle(*input);
    subject.run(*input, call);
    if (call.trouble == Call::Trouble::NotBuilt) continue;
    if (recorded.isWritten) {
      if (!gaveWrittenOutputs(subject, recorded, call)) continue;
      outcome.fate = Fate::Reproduced;
    }
    inputs.push_back(
        {&calls_[i], std::move(*input), recorded.isWritten || courseOf(subject, call) == outcome.course});
  }
  return inputs;
}

std::int64_t Rehearsal::usualFuel() const {
  std::vector<std::int64_t> amounts;
  for (std::size_t i = 0; i < calls_.size(); ++i) {
    if (outcomes_[i].fate == Fate::Reproduced && calls_[i].call.returned)
      amounts.push_back(outcomes_[i].fuel);
  }
  std::sort(amounts.begin(), amounts.end());
  return amounts.empty() ? 0 : amounts[(amounts.size() - 1) / 2];
}

std::uint32_t Rehearsal::count(Fate fate) const {
  return std::count_if(outcomes_.begin(), outcomes_.end(),
                       [&](const Outcome& outcome) { return outcome.fate == fate; });
}

}  // namespace saber::profiler
