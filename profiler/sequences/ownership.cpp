#include "profiler/sequences/ownership.h"

#include <algorithm>

namespace saber::profiler::sequences {
namespace {

struct CleanUp {
  OwnershipFacts learned;
  std::vector<std::size_t> leaks;
};

std::optional<CleanUp> tryCleanUp(SequenceContext& shared, const CallSequence& sequence,
                                  const OwnershipFacts& facts) {
  SequenceRunner runner(shared, sequence, {.ownership = facts});
  if (!runner.ranFully() || !runner.cleanUp()) return std::nullopt;
  return CleanUp{runner.ownership(), runner.leaks()};
}

Reason whyCleanUpFails(SequenceContext& shared, const CallSequence& sequence, const OwnershipFacts& facts) {
  SequenceRunner runner(shared, sequence, {.ownership = facts});
  runner.cleanUp();
  return runner.outcome.completed() ? Reason{Cause::FreesTestVariable}
                                    : Reason{Cause::WhenFreed, {}, {runner.outcome.reason()}};
}

// Tries to build a call such as `close(object)` for the object of step `maker`. Its other arguments must be
// objects that the maker also took.
std::optional<CallStep> closerOf(const StepCatalog& catalog, const CallSequence& sequence, std::size_t maker,
                                 StepKindId id) {
  const StepKind& kind = catalog[id];
  if (kind.callable->result->kind != TypeKind::Void) return std::nullopt;
  std::vector<std::size_t> offered = sequence[maker].links;
  offered.insert(offered.begin(), maker);
  CallStep closer{id, {}, simplestValue(*kind.shape)};
  for (const ParamPlan& param : kind.params) {
    const auto fits = [&](std::size_t step) {
      return step != kNoStep && param.by == ParamPlan::By::Object &&
             catalog[sequence[step].kind].gives->offsetOf(*param.ofClass);
    };
    const auto found = std::ranges::find_if(offered, fits);
    if (found == offered.end()) return std::nullopt;
    closer.links.push_back(*found);
  }
  return closer;
}

// Looks for a function that frees leaked objects. It is called for each of the `closed` steps whose object
// has the same class as that of the last one. If fewer objects leak then, the calls are added to `facts`.
std::optional<CleanUp> closeLeaks(SequenceContext& shared, const CallSequence& sequence,
                                  OwnershipFacts& facts, std::span<const std::size_t> closed,
                                  std::size_t leakCount) {
  const auto classAt = [&](std::size_t step) { return shared.catalog[sequence[step].kind].gives; };
  const ClassInfo* cls = classAt(closed.back());
  for (const StepKindId id : cls ? cls->uses : std::vector<StepKindId>()) {
    if (!shared.catalog.prepare(id)) continue;
    OwnershipFacts longer = facts;
    for (const std::size_t step : closed) {
      if (auto closer = classAt(step) == cls ? closerOf(shared.catalog, sequence, step, id) : std::nullopt)
        longer.closers.push_back(std::move(*closer));
    }
    if (longer.closers.size() == facts.closers.size()) continue;
    if (auto cleanUp = tryCleanUp(shared, sequence, longer); cleanUp && cleanUp->leaks.size() < leakCount) {
      facts = std::move(longer);
      return cleanUp;
    }
  }
  return std::nullopt;
}

}  // namespace

std::variant<OwnershipFacts, Reason> planCleanUp(SequenceContext& shared, const CallSequence& sequence) {
  OwnershipFacts facts;
  std::optional<CleanUp> cleanUp = tryCleanUp(shared, sequence, facts);
  if (!cleanUp) {
    // Objects are freed in reverse order, which is wrong for one that an earlier object owns. Free each
    // object alone to find those.
    for (std::size_t object = 0, count = 1; object < count; ++object) {
      SequenceRunner runner(shared, sequence, {.ownership = facts});
      count = runner.objectCount();
      if (object < count) runner.tryFreeing(object);
      facts = runner.ownership();
    }
    cleanUp = tryCleanUp(shared, sequence, facts);
  }
  if (!cleanUp) return whyCleanUpFails(shared, sequence, facts);
  while (!cleanUp->leaks.empty()) {
    const std::vector<std::size_t> leaks = std::move(cleanUp->leaks);
    cleanUp = closeLeaks(shared, sequence, facts, leaks, leaks.size());
    // The sequence may already have closed some objects whose memory stays alive in their owner. Try without
    // the first ones.
    for (std::size_t first = 1; !cleanUp && first < leaks.size(); ++first)
      cleanUp = closeLeaks(shared, sequence, facts, std::span(leaks).subspan(first), leaks.size());
    if (cleanUp) continue;
    if (!facts.borrowed.empty()) return whyCleanUpFails(shared, sequence, {});
    const ClassInfo* leaked = shared.catalog[sequence[leaks.back()].kind].gives;
    return leaked ? Reason{Cause::LeaksObject, {leaked->type->name}} : Reason{Cause::LeaksMemory};
  }
  return std::move(cleanUp->learned);
}

}  // namespace saber::profiler::sequences
