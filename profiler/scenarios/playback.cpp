#include "profiler/scenarios/hunt.h"
#include "runtime/guards/guards.h"

namespace saber::profiler {

Playback play(Context& context, const PlaybackJob& job) {
  constexpr std::int64_t kFuelOfATest = 5'000'000;
  const abi::Thunk thunk = context.loader.function(context.program.home(job.function)).thunk;
  Playback playback;
  for (const std::uint8_t variant : {1, 0}) {
    guards::begin({kFuelOfATest, variant});
    const guards::Outcome outcome = guards::run([&] { thunk(nullptr, nullptr); });
    (variant == 0 ? playback.printed : playback.printedAgain) = guards::printed();
    if (outcome.ending == guards::Ending::Returned) continue;
    playback.ending = guards::describe(outcome);
    playback.faulted = outcome.faulted() || outcome.ending == guards::Ending::Overflowed;
  }
  for (const abi::BranchCounter* counter : guards::branchesHit()) playback.branches.push_back(counter->id);
  return playback;
}

}  // namespace saber::profiler
