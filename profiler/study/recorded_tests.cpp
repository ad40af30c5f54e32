#include "profiler/study/recorded_tests.h"

#include <algorithm>
#include <set>

#include "profiler/replay/snapshots.h"

namespace saber::profiler {
namespace {

// Besides those that the search kept for their coverage. Each is run in every comparison.
constexpr std::size_t kMostRecordedTests = 24;

}  // namespace

std::vector<Input> seedsFrom(std::span<const RecordedInput> recorded) {
  std::vector<Input> seeds;
  std::set<Hash> seen;
  for (const RecordedInput& each : recorded) {
    if (seen.insert(hashValue(each.input)).second) seeds.push_back(each.input);
  }
  return seeds;
}

void addRecordedTests(Subject& subject, std::span<const RecordedInput> recorded, Notes& notes) {
  const std::vector<Input> distinct = seedsFrom(recorded);
  const std::size_t count = std::min(distinct.size(), kMostRecordedTests);
  Call call;
  for (std::size_t i = 0; i < count; ++i) {
    const Input& input = distinct[i * distinct.size() / count];
    subject.run(input, call);
    if (call.completed() && std::find(notes.tests.begin(), notes.tests.end(), input) == notes.tests.end()) {
      notes.tests.push_back(input);
    }
  }

  std::set<Hash> relevant;
  std::set<Hash> lessRelevant;
  for (const RecordedInput& each : recorded)
    (each.source->isLessRelevant ? lessRelevant : relevant).insert(hashValue(each.input));
  notes.lessRelevantTests.clear();
  notes.objects.clear();
  std::set<Hash> kept;
  for (std::uint32_t i = 0; i < notes.tests.size(); ++i) {
    const Hash hash = hashValue(notes.tests[i]);
    if (lessRelevant.contains(hash) && !relevant.contains(hash)) notes.lessRelevantTests.push_back(i);
    for (const Value& value : notes.tests[i].items) {
      if (value.kind != ValueKind::Snapshot || !kept.insert(value.bits).second) continue;
      notes.objects.push_back(*subject.context().snapshots().find(value));
    }
  }
}

}  // namespace saber::profiler
