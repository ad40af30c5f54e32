#include "profiler/study/recorded_tests.h"

#include <algorithm>
#include <set>

#include "profiler/replay/snapshots.h"

namespace saber::profiler::study {
namespace {

// These are in addition to those that the search kept for their coverage. Each is run in every comparison.
constexpr std::size_t kMostRecordedTests = 24;

}  // namespace

std::vector<execution::Input> seedsFrom(std::span<const RecordedInput> recorded) {
  std::vector<execution::Input> seeds;
  std::set<Hash> seen;
  for (const RecordedInput& each : recorded) {
    if (seen.insert(hashValue(each.input)).second) seeds.push_back(each.input);
  }
  return seeds;
}

void addRecordedTests(execution::Harness& harness, std::span<const RecordedInput> recorded,
                      CallModel& model) {
  const std::vector<execution::Input> distinct = seedsFrom(recorded);
  const std::size_t count = std::min(distinct.size(), kMostRecordedTests);
  execution::Call call;
  for (std::size_t i = 0; i < count; ++i) {
    const execution::Input& input = distinct[i * distinct.size() / count];
    harness.run(input, call);
    if (call.completed() && std::ranges::find(model.testInputs, input) == model.testInputs.end())
      model.testInputs.push_back(input);
  }

  std::set<Hash> relevant;
  std::set<Hash> lessRelevant;
  for (const RecordedInput& each : recorded)
    (each.source->isLessRelevant ? lessRelevant : relevant).insert(hashValue(each.input));
  model.lessRelevantTestInputs.clear();
  model.objects.clear();
  std::set<Hash> kept;
  for (std::uint32_t i = 0; i < model.testInputs.size(); ++i) {
    const Hash hash = hashValue(model.testInputs[i]);
    if (lessRelevant.contains(hash) && !relevant.contains(hash)) model.lessRelevantTestInputs.push_back(i);
    for (const Value& value : model.testInputs[i].items) {
      if (value.kind != ValueKind::Snapshot || !kept.insert(value.bits).second) continue;
      model.objects.push_back(*harness.context().snapshots().find(value));
    }
  }
}

}  // namespace saber::profiler::study
