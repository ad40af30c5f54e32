#include "profiler/sequences/simplify.h"

#include <algorithm>

#include "generation/shrink.h"

namespace saber::profiler::sequences {
namespace {

// The limit applies to each phase separately.
constexpr std::int64_t kMaxWork = 6'000'000;
constexpr std::size_t kMaxPlainMakers = 4;

class Simplifier {
public:
  Simplifier(SequenceContext& shared, CallSequence& sequence,
             FunctionRef<bool(const CallSequence&)> stillShows)
      : shared_(shared), catalog_(shared.catalog), sequence_(sequence), stillShows_(stillShows) {}

  void run() {
    shorten();
    shrinkValues();
    shorten();
    giveEachItsOwnObject();
  }

private:
  bool accept(CallSequence candidate) {
    if (shared_.work > deadline_ || candidate.empty() || !stillShows_(candidate)) return false;
    sequence_ = std::move(candidate);
    return true;
  }

  void shorten() {
    deadline_ = shared_.work + kMaxWork;
    for (bool changed = true; std::exchange(changed, false);) {
      for (std::size_t i = sequence_.size() - 1; i-- > 0;) {
        changed |= remove(i) || useAnEarlier(i) || useAPlainMaker(i);
        i = std::min(i, sequence_.size() - 1);
      }
    }
  }

  bool remove(std::size_t step) {
    CallSequence shorter = without(sequence_, step);
    return !shorter.empty() && shorter.back().kind == sequence_.back().kind && accept(std::move(shorter));
  }

  // Tries to use an earlier object in place of this step's, which may be only a copy or a wrapper of it.
  bool useAnEarlier(std::size_t step) {
    const ClassInfo* own = catalog_[sequence_[step].kind].gives;
    for (std::size_t earlier = step; own && earlier-- > 0;) {
      const ClassInfo* other = catalog_[sequence_[earlier].kind].gives;
      const auto isShared = [&](const auto& base) { return other->offsetOf(*base.first).has_value(); };
      // Passing one object as two arguments of a call would confuse the reader.
      const auto takesBoth = [&](const CallStep& user) {
        return std::ranges::count(user.links, step) > 0 && std::ranges::count(user.links, earlier) > 0;
      };
      if (!other || std::ranges::none_of(own->bases, isShared) || std::ranges::any_of(sequence_, takesBoth))
        continue;
      CallSequence candidate = sequence_;
      redirect(candidate, step + 1, step, earlier);
      if (accept(without(candidate, step))) return true;
    }
    return false;
  }

  bool useAPlainMaker(std::size_t step) {
    const StepKind& own = catalog_[sequence_[step].kind];
    if (!own.gives || own.action != StepKind::Action::Call || own.params.empty()) return false;
    const bool takesObjects = std::ranges::count(own.params, ParamPlan::By::Object, &ParamPlan::by) > 0;
    for (const CallStep& maker : plainMakersOf(*own.gives)) {
      if (!takesObjects && !maker.links.empty()) continue;
      CallSequence candidate = sequence_;
      candidate[step] = maker;
      if (accept(std::move(candidate))) return true;
    }
    return false;
  }

  // Returns the makers without parameters, followed by those that take one number.
  std::vector<CallStep> plainMakersOf(const ClassInfo& cls) {
    std::vector<CallStep> makers;
    const Program& program = shared_.context.program;
    for (const std::size_t count : {0, 1}) {
      for (const StepKindId id : cls.makers) {
        const FunctionId maker = catalog_[id].api.function;
        const Function& function = program.function(maker);
        const bool isPlain = function.kind != FunctionKind::Method && function.parameters.size() == count &&
                             (count == 0 || isNumber(program.type(maker, function.parameters[0].type)));
        if (isPlain && makers.size() < kMaxPlainMakers && catalog_.prepare(id))
          makers.push_back({id, std::vector(count, kNoStep), simplestValue(*catalog_[id].shape)});
      }
    }
    return makers;
  }

  // Gives each object parameter an object of its own. A test is brittle if it passes a null that the code
  // happens not to dereference, or one object as two arguments.
  void giveEachItsOwnObject() {
    deadline_ = shared_.work + kMaxWork;
    for (std::size_t step = 0; step < sequence_.size(); ++step) {
      const StepKind& kind = catalog_[sequence_[step].kind];
      for (std::size_t i = 0; i < kind.params.size() && kind.action == StepKind::Action::Call; ++i) {
        if (kind.params[i].by != ParamPlan::By::Object) continue;
        const std::span links = std::span(sequence_[step].links).first(i + 1);
        if (links[i] == kNoStep) {
          step += insertMaker(plainMakersOf(*kind.params[i].ofClass), step, i);
        } else if (std::ranges::count(links, links[i]) > 1) {
          step += insertMaker({sequence_[links[i]]}, step, i);
        }
      }
    }
  }

  // Tries to insert one of the makers to provide the parameter. Returns the number of steps inserted.
  std::size_t insertMaker(const std::vector<CallStep>& makers, std::size_t step, std::size_t param) {
    for (const CallStep& maker : makers) {
      CallSequence candidate = sequence_;
      insertStep(candidate, step, maker);
      candidate[step + 1].links[param] = step;
      if (accept(std::move(candidate))) return 1;
    }
    return 0;
  }

  void shrinkValues() {
    deadline_ = shared_.work + kMaxWork;
    shrinkTextsTogether();
    Value values = valuesOf(sequence_);
    generation::shrink(values, catalog_.shapeOf(sequence_),
                       [&](Value& candidate) { return accept(withValues(sequence_, candidate)); });
  }

  // A string that several calls share, such as a key, must be replaced in all of them at once.
  void shrinkTextsTogether() {
    char next = 'a';
    std::vector<Value> plain;
    for (std::size_t step = 0; step < sequence_.size(); ++step) {
      for (std::size_t i = 0; i < sequence_[step].values.items.size(); ++i) {
        const Value old = sequence_[step].values.items[i];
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
    CallSequence candidate = sequence_;
    int places = 0;
    for (CallStep& each : candidate) {
      const auto& members = catalog_[each.kind].shape->as<RecordShape>()->members;
      for (std::size_t i = 0; i < members.size(); ++i) {
        const auto* text = isText(*members[i].shape) ? members[i].shape->as<SequenceShape>() : nullptr;
        if (text && !text->length && each.values.items[i] == old) each.values.items[i] = plain, ++places;
      }
    }
    return places > 1 && accept(std::move(candidate));
  }

  SequenceContext& shared_;
  StepCatalog& catalog_;
  CallSequence& sequence_;
  FunctionRef<bool(const CallSequence&)> stillShows_;
  std::int64_t deadline_ = 0;
};

}  // namespace

void simplify(SequenceContext& shared, CallSequence& sequence,
              FunctionRef<bool(const CallSequence&)> stillShows) {
  Simplifier(shared, sequence, stillShows).run();
}

}  // namespace saber::profiler::sequences
