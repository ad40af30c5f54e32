#include "profiler/scenarios/ownership.h"

#include <algorithm>

namespace saber::profiler {
namespace {

struct Ending {
  Hindsight learned;
  std::vector<std::size_t> leaks;
};

std::optional<Ending> endingOf(Stage& stage, const Script& script, const Hindsight& plan) {
  Performance performance(stage, script, {.hindsight = plan});
  if (!performance.isWhole() || !performance.cleanUp()) return std::nullopt;
  return Ending{performance.hindsight(), performance.leaks()};
}

std::string whyNoEnding(Stage& stage, const Script& script, const Hindsight& plan) {
  Performance performance(stage, script, {.hindsight = plan});
  performance.cleanUp();
  return performance.outcome.completed()
             ? "frees what the test holds in a variable"
             : guards::describe(performance.outcome) + " when its objects are freed";
}

// A call that takes the act's object, and otherwise only objects that its maker took.
std::optional<Act> closerOf(const Repertoire& repertoire, const Script& script, std::size_t maker,
                            MoveId id) {
  const Move& move = repertoire[id];
  if (move.callable->result->kind != TypeKind::Void) return std::nullopt;
  std::vector<std::size_t> offered = script[maker].links;
  offered.insert(offered.begin(), maker);
  Act closer{id, {}, simplestValue(*move.shape)};
  for (const Supply& supply : move.supplies) {
    const auto fits = [&](std::size_t act) {
      return act != kNoAct && supply.by == Supply::By::Object &&
             repertoire[script[act].move].gives->offsetOf(*supply.ofClass);
    };
    const auto found = std::ranges::find_if(offered, fits);
    if (found == offered.end()) return std::nullopt;
    closer.links.push_back(*found);
  }
  return closer;
}

// Adds to the plan one call for each of the `closed` acts whose object has the class of the last.
std::optional<Ending> closeLeaks(Stage& stage, const Script& script, Hindsight& plan,
                                 std::span<const std::size_t> closed, std::size_t leakCount) {
  const auto classAt = [&](std::size_t act) { return stage.repertoire[script[act].move].gives; };
  const Class* cast = classAt(closed.back());
  for (const MoveId id : cast ? cast->uses : std::vector<MoveId>()) {
    if (!stage.repertoire.prepare(id)) continue;
    Hindsight longer = plan;
    for (const std::size_t act : closed) {
      if (auto closer = classAt(act) == cast ? closerOf(stage.repertoire, script, act, id) : std::nullopt)
        longer.closers.push_back(std::move(*closer));
    }
    if (longer.closers.size() == plan.closers.size()) continue;
    if (auto ending = endingOf(stage, script, longer); ending && ending->leaks.size() < leakCount) {
      plan = std::move(longer);
      return ending;
    }
  }
  return std::nullopt;
}

}  // namespace

std::variant<Hindsight, std::string> learnToCleanUp(Stage& stage, const Script& script) {
  Hindsight plan;
  std::optional<Ending> ending = endingOf(stage, script, plan);
  if (!ending) {
    // The last made is freed first, which is wrong for one that an earlier object owns.
    for (std::size_t object = 0, count = 1; object < count; ++object) {
      Performance performance(stage, script, {.hindsight = plan});
      count = performance.objectCount();
      if (object < count) performance.tryFreeing(object);
      plan = performance.hindsight();
    }
    ending = endingOf(stage, script, plan);
  }
  if (!ending) return whyNoEnding(stage, script, plan);
  while (!ending->leaks.empty()) {
    const std::vector<std::size_t> leaks = std::move(ending->leaks);
    ending = closeLeaks(stage, script, plan, leaks, leaks.size());
    // The script may have closed some itself, which live on in their owner.
    for (std::size_t first = 1; !ending && first < leaks.size(); ++first)
      ending = closeLeaks(stage, script, plan, std::span(leaks).subspan(first), leaks.size());
    if (ending) continue;
    if (!plan.borrowed.empty()) return whyNoEnding(stage, script, {});
    const Class* leaked = stage.repertoire[script[leaks.back()].move].gives;
    return "leaves " + (leaked ? "a " + leaked->type->name : "memory") + " that a test cannot free";
  }
  return std::move(ending->learned);
}

}  // namespace saber::profiler
