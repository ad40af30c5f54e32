#include "profiler/scenarios/simplify.h"

#include <algorithm>

#include "profiler/generation/shrink.h"

namespace saber::profiler {
namespace {

// For the acts, and again for the values.
constexpr std::int64_t kMostWork = 6'000'000;
constexpr std::size_t kMostPlainMakers = 4;

class Simplifier {
public:
  Simplifier(Stage& stage, Script& script, FunctionRef<bool(const Script&)> stillShows)
      : stage_(stage), repertoire_(stage.repertoire), script_(script), stillShows_(stillShows) {}

  void run() {
    shorten();
    shrinkValues();
    shorten();
  }

private:
  bool accept(Script candidate) {
    if (stage_.work > deadline_ || candidate.empty() || !stillShows_(candidate)) return false;
    script_ = std::move(candidate);
    return true;
  }

  void shorten() {
    deadline_ = stage_.work + kMostWork;
    for (bool changed = true; std::exchange(changed, false);) {
      for (std::size_t i = script_.size() - 1; i-- > 0;) {
        changed |= remove(i) || useAnEarlier(i) || useAPlainMaker(i);
        i = std::min(i, script_.size() - 1);
      }
    }
  }

  bool remove(std::size_t act) {
    Script shorter = without(script_, act);
    return !shorter.empty() && shorter.back().move == script_.back().move && accept(std::move(shorter));
  }

  // In place of a copy or a wrapper.
  bool useAnEarlier(std::size_t act) {
    const Class* own = repertoire_[script_[act].move].gives;
    for (std::size_t earlier = act; own && earlier-- > 0;) {
      const Class* other = repertoire_[script_[earlier].move].gives;
      const auto isShared = [&](const auto& base) { return other->offsetOf(*base.first).has_value(); };
      // One object as two arguments of a call would only puzzle.
      const auto takesBoth = [&](const Act& user) {
        return std::ranges::count(user.links, act) > 0 && std::ranges::count(user.links, earlier) > 0;
      };
      if (!other || std::ranges::none_of(own->bases, isShared) || std::ranges::any_of(script_, takesBoth))
        continue;
      Script candidate = script_;
      redirect(candidate, act + 1, act, earlier);
      if (accept(without(candidate, act))) return true;
    }
    return false;
  }

  bool useAPlainMaker(std::size_t act) {
    const Move& own = repertoire_[script_[act].move];
    if (!own.gives || own.kind != Move::Kind::Call) return false;
    std::size_t tried = 0;
    for (const MoveId id : own.gives->makers) {
      const Function& maker = stage_.context.program.function(repertoire_[id].access.function);
      if (own.supplies.empty() || !maker.parameters.empty() || maker.kind == FunctionKind::Method ||
          ++tried > kMostPlainMakers || !repertoire_.prepare(id))
        continue;
      Script candidate = script_;
      candidate[act] = {id, {}, Value::record()};
      if (accept(std::move(candidate))) return true;
    }
    return false;
  }

  void shrinkValues() {
    deadline_ = stage_.work + kMostWork;
    shrinkTextsTogether();
    Value values = valuesOf(script_);
    generation::shrink(values, repertoire_.shapeOf(script_),
                       [&](Value& candidate) { return accept(withValues(script_, candidate)); });
  }

  // A name that two calls share cannot change in one of them alone.
  void shrinkTextsTogether() {
    char next = 'a';
    for (std::size_t act = 0; act < script_.size(); ++act) {
      for (std::size_t i = 0; i < script_[act].values.items.size(); ++i) {
        const Value old = script_[act].values.items[i];
        const Value plain = Value::text({&next, 1});
        if (!old.isList() || old.items.empty() || next > 'z') continue;
        Script candidate = script_;
        int places = 0;
        for (Act& each : candidate) {
          const auto& members = repertoire_[each.move].shape->as<RecordShape>()->members;
          for (std::size_t j = 0; j < members.size(); ++j) {
            const auto* text = isText(*members[j].shape) ? members[j].shape->as<SequenceShape>() : nullptr;
            if (text && !text->length && each.values.items[j] == old) each.values.items[j] = plain, ++places;
          }
        }
        const bool isPlain =
            old.items.size() == 1 && old.items[0].bits >= 'a' && old.items[0].asInteger() < next;
        if (places > 1 && !isPlain && accept(std::move(candidate))) ++next;
      }
    }
  }

  Stage& stage_;
  Repertoire& repertoire_;
  Script& script_;
  FunctionRef<bool(const Script&)> stillShows_;
  std::int64_t deadline_ = 0;
};

}  // namespace

void simplify(Stage& stage, Script& script, FunctionRef<bool(const Script&)> stillShows) {
  Simplifier(stage, script, stillShows).run();
}

}  // namespace saber::profiler
