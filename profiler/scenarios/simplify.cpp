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
    giveEachItsOwnObject();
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
    if (!own.gives || own.kind != Move::Kind::Call || own.supplies.empty()) return false;
    const bool takesObjects = std::ranges::count(own.supplies, Supply::By::Object, &Supply::by) > 0;
    for (const Act& maker : plainMakersOf(*own.gives)) {
      if (!takesObjects && !maker.links.empty()) continue;
      Script candidate = script_;
      candidate[act] = maker;
      if (accept(std::move(candidate))) return true;
    }
    return false;
  }

  // Those that take nothing, and then those that take one number.
  std::vector<Act> plainMakersOf(const Class& cast) {
    std::vector<Act> makers;
    const Program& program = stage_.context.program;
    for (const std::size_t count : {0, 1}) {
      for (const MoveId id : cast.makers) {
        const FunctionId maker = repertoire_[id].access.function;
        const Function& function = program.function(maker);
        const bool isPlain = function.kind != FunctionKind::Method && function.parameters.size() == count &&
                             (count == 0 || isNumber(program.type(maker, function.parameters[0].type)));
        if (isPlain && makers.size() < kMostPlainMakers && repertoire_.prepare(id))
          makers.push_back({id, std::vector(count, kNoAct), simplestValue(*repertoire_[id].shape)});
      }
    }
    return makers;
  }

  // A null that the code happens not to follow, or one object as two arguments, makes a brittle test.
  void giveEachItsOwnObject() {
    deadline_ = stage_.work + kMostWork;
    for (std::size_t act = 0; act < script_.size(); ++act) {
      const Move& move = repertoire_[script_[act].move];
      for (std::size_t i = 0; i < move.supplies.size() && move.kind == Move::Kind::Call; ++i) {
        if (move.supplies[i].by != Supply::By::Object) continue;
        const std::span links = std::span(script_[act].links).first(i + 1);
        if (links[i] == kNoAct) {
          act += supplyFrom(plainMakersOf(*move.supplies[i].ofClass), act, i);
        } else if (std::ranges::count(links, links[i]) > 1) {
          act += supplyFrom({script_[links[i]]}, act, i);
        }
      }
    }
  }

  // Gives how many acts that has put before it.
  std::size_t supplyFrom(const std::vector<Act>& makers, std::size_t act, std::size_t supply) {
    for (const Act& maker : makers) {
      Script candidate = script_;
      insertAct(candidate, act, maker);
      candidate[act + 1].links[supply] = act;
      if (accept(std::move(candidate))) return 1;
    }
    return 0;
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
    std::vector<Value> plain;
    for (std::size_t act = 0; act < script_.size(); ++act) {
      for (std::size_t i = 0; i < script_[act].values.items.size(); ++i) {
        const Value old = script_[act].values.items[i];
        if (!old.isList() || old.items.empty() || next > 'z' || std::ranges::count(plain, old) > 0) continue;
        for (std::size_t size = 1; size < 2 * old.items.size(); size *= 2) {
          const Value text = Value::text(std::string(std::min(size, old.items.size()), next));
          if (!replaceSharedText(old, text)) continue;
          plain.push_back(text);
          ++next;
          break;
        }
      }
    }
  }

  bool replaceSharedText(const Value& old, const Value& plain) {
    Script candidate = script_;
    int places = 0;
    for (Act& each : candidate) {
      const auto& members = repertoire_[each.move].shape->as<RecordShape>()->members;
      for (std::size_t i = 0; i < members.size(); ++i) {
        const auto* text = isText(*members[i].shape) ? members[i].shape->as<SequenceShape>() : nullptr;
        if (text && !text->length && each.values.items[i] == old) each.values.items[i] = plain, ++places;
      }
    }
    return places > 1 && accept(std::move(candidate));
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
