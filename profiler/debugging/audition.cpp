#include "profiler/debugging/audition.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/error.h"
#include "core/wire.h"
#include "profiler/pairs/grading.h"
#include "profiler/pairs/mapping_search.h"
#include "profiler/pairs/wording.h"
#include "profiler/study/rehearsal.h"

namespace saber::profiler {
namespace {

// Of one candidate. All the orders of four inputs are graded, and those of three are kept.
constexpr std::size_t kMostMappingsGraded = 24;
constexpr std::size_t kMostMappingsKept = 6;
// A candidate may be this much slower than the subject on inputs larger than its own tests.
constexpr std::int64_t kFuelRatio = 4;

// The lightest come first, since mappings are searched on those.
void adoptAsTests(Specimen& subject, std::vector<Testified> calls) {
  Rehearsal rehearsal(subject.subject.context(), subject.subject.id(), std::move(calls));
  struct Test {
    Input input;
    bool isLessRelevant;
  };
  std::map<std::pair<std::size_t, Hash>, Test> tests;
  Run run;
  for (const RecordedInput& recorded : rehearsal.inputsFor(subject.subject)) {
    run.input = recorded.input;
    subject.run(run);
    if (!recorded.isFaithful || !run.call.completed()) continue;
    Test& test =
        tests.try_emplace({weight(run.input), hashValue(run.input)}, Test{run.input, true}).first->second;
    test.isLessRelevant &= recorded.source->isLessRelevant;
  }
  Notes& notes = subject.notes;
  notes.tests.clear();
  notes.lessRelevantTests.clear();
  notes.plainTests = 0;
  for (auto& [key, test] : tests) {
    if (test.isLessRelevant) notes.lessRelevantTests.push_back(notes.tests.size());
    notes.tests.push_back(std::move(test.input));
  }
}

std::size_t agreements(Duel& duel) {
  const std::vector<Input>& tests = duel[0].notes.tests;
  return std::count_if(tests.begin(), tests.end(),
                       [&](const Input& test) { return duel.meet(0, test).meeting == Meeting::Agreed; });
}

std::vector<Understudy> understudiesIn(Specimen& subject, Specimen& candidate, std::uint64_t seed) {
  Duel duel(subject, candidate);
  MappingSearch search(duel);
  std::vector<Understudy> found;
  for (MappingSearch::Found& plausible : search.plausible()) {
    duel.use(std::move(plausible.mapping));
    Comparison comparison;
    describeMapping(duel, search.matcher(), comparison);
    if (comparison.inputs.empty() || comparison.outputs.empty()) continue;
    // An input that it cannot take is no evidence against it, but most must be evidence for it.
    comparison.agreed = agreements(duel);
    if (2 * comparison.agreed <= subject.notes.tests.size()) continue;
    Echoes echoes(duel);
    grade(duel, seed, comparison, echoes);
    comparison.likeness = Likeness::None;
    found.push_back({candidate.subject.id(), std::move(comparison), wire::encode(duel.mapping())});
    if (found.size() == kMostMappingsGraded) break;
  }
  // Generated inputs only choose among mappings that the tests do not tell apart.
  const auto merit = [](const Understudy& understudy) {
    return std::tuple(understudy.comparison.sides[0].similaritySum, understudy.comparison.agreement);
  };
  std::stable_sort(found.begin(), found.end(),
                   [&](const Understudy& a, const Understudy& b) { return merit(a) > merit(b); });
  found.resize(std::min(found.size(), kMostMappingsKept));
  return found;
}

}  // namespace

Audition audition(Context& context, const AuditionJob& job) {
  Specimen subject(context, job.subject.function, wire::decode<Notes>(job.subject.notes));
  adoptAsTests(subject, job.validCalls);
  Audition audition{.validInputs = static_cast<std::uint32_t>(subject.notes.tests.size())};
  if (audition.validInputs == 0) return audition;

  for (const Studied& studied : job.candidates) {
    auto notes = wire::decode<Notes>(studied.notes);
    notes.plan.fuel = std::max(notes.plan.fuel, kFuelRatio * subject.notes.plan.fuel);
    try {
      Specimen candidate(context, studied.function, std::move(notes));
      candidate.notes.tests.clear();
      candidate.notes.plainTests = 0;
      for (Understudy& found : understudiesIn(subject, candidate, job.seed))
        audition.understudies.push_back(std::move(found));
      audition.calls += candidate.subject.calls();
    } catch (const Unsupported&) {
      continue;  // it ran alone, but cannot be loaded beside the others
    }
  }
  audition.calls += subject.subject.calls();
  return audition;
}

}  // namespace saber::profiler
