#include "profiler/study/extents.h"

#include <algorithm>
#include <set>

#include "generation/conform.h"
#include "generation/generator.h"
#include "profiler/execution/passing.h"
#include "profiler/study/trial_calls.h"

namespace saber::profiler::study {
namespace {

using namespace execution;
using Tied = extent::Tied;
using GrowableFor = extent::Growable::For;

// What the trial calls showed about one buffer parameter.
class BufferTrials {
public:
  BufferTrials(const std::vector<TrialCall>& trials, std::size_t parameter)
      : trials_(trials), parameter_(parameter) {}

  bool ever(FunctionRef<bool(const Touch&, const TrialCall&)> holds) const {
    return std::ranges::any_of(
        trials_, [&](const TrialCall& trial) { return holds(trial.touches[parameter_], trial); });
  }
  bool always(FunctionRef<bool(const Touch&, const TrialCall&)> holds) const {
    return !ever([&](const Touch& touch, const TrialCall& trial) { return !holds(touch, trial); });
  }
  std::size_t count(FunctionRef<bool(const Touch&, const TrialCall&)> holds) const {
    return std::ranges::count_if(
        trials_, [&](const TrialCall& trial) { return holds(trial.touches[parameter_], trial); });
  }

  std::size_t furthest() const {
    std::size_t end = 0;
    for (const TrialCall& trial : trials_) end = std::max(end, trial.touches[parameter_].end());
    return end;
  }

  bool isOnlyWritten() const {
    return always([](const Touch& touch, const TrialCall& trial) {
      return touch.readEnd == 0 && (!touch.leavesHoles || !trial.completed);
    });
  }

  bool isWrittenAsText() const {
    const std::size_t writes = count(
        [](const Touch& touch, const TrialCall& trial) { return touch.writeEnd > 0 && trial.completed; });
    return furthest() > 1 && ever([](const Touch& touch, const TrialCall&) { return touch.holdsText; }) &&
           count([](const Touch& touch, const TrialCall&) { return touch.endsAsText; }) * 10 >= writes * 9;
  }

  bool isCountedBy(std::size_t k) const {
    if (!always([&](const Touch& touch, const TrialCall& trial) {
          return touch.end() <= std::max<std::uint64_t>(trial.numbers[k], 1);
        })) {
      return false;
    }
    const bool noneForZero = always([&](const Touch& touch, const TrialCall& trial) {
      return trial.numbers[k] != 0 || touch.end() == 0;
    });
    const auto reaches = [&](const Touch& touch, const TrialCall& trial) {
      return touch.end() > 1 && touch.end() + 1 >= trial.numbers[k];
    };
    return noneForZero || count(reaches) >= 4;
  }

  bool isGridOf(std::size_t rows, std::size_t columns) const {
    const auto area = [&](const TrialCall& trial) { return trial.numbers[rows] * trial.numbers[columns]; };
    return always([&](const Touch& touch, const TrialCall& trial) { return touch.end() <= area(trial); }) &&
           count([&](const Touch& touch, const TrialCall& trial) {
             return touch.end() > std::max(trial.numbers[rows], trial.numbers[columns]) &&
                    touch.end() * 3 > area(trial) * 2;
           }) >= 3;
  }

  bool isFixed() const {
    const std::size_t end = furthest();
    return always([&](const Touch& touch, const TrialCall& trial) {
      return !touch.ranOver && (touch.end() == end || touch.end() == 0 || !trial.completed);
    });
  }

  bool stopsAtTerminator(std::size_t itemSize) const {
    constexpr std::size_t kWidestRead = 32;
    return always([&](const Touch& touch, const TrialCall& trial) {
      return touch.readEnd <= trial.terminator + 1 + (touch.readsWords ? kWidestRead / itemSize - 1 : 0);
    });
  }

  // Whether accesses have a fixed upper bound, although some calls may stop before it.
  bool hasCeiling() const {
    const std::size_t end = furthest();
    std::set<std::vector<std::uint64_t>> numbers;
    for (const TrialCall& trial : trials_) {
      if (trial.touches[parameter_].end() == end) numbers.insert(trial.numbers);
    }
    const bool hasNumbers = std::ranges::any_of(trials_[0].numbers, [](std::uint64_t n) { return n != 0; });
    return numbers.size() >= (hasNumbers ? 4 : 1) &&
           !ever([](const Touch& touch, const TrialCall&) { return touch.ranOver; });
  }

private:
  const std::vector<TrialCall>& trials_;
  std::size_t parameter_;
};

class Learner {
public:
  Learner(Context& context, FunctionId function, CallPlan known)
      : context_(context), id_(function), guess_(guessPlan(context, function, 0)), plan_(std::move(known)) {
    for (const Parameter& parameter : context.program.function(function).parameters)
      passed_.push_back(execution::classify(context, context.program.type(function, parameter.type), 0));
    plan_.parameters.resize(passed_.size());
  }

  CallPlan learn() {
    bool hasBuffers = false;
    for (std::size_t i = 0; i < passed_.size(); ++i) {
      const bool isNumberReference =
          passed_[i].how == Passing::Referent && passed_[i].isWritable && isNumber(i);
      if (passed_[i].how != Passing::Buffer && !isNumberReference) continue;
      plan_.parameters[i].extent = extent::Untied{};
      hasBuffers = true;
    }
    if (hasBuffers) {
      findEndPointers();
      Harness harness(context_, id_, plan_);
      const std::vector<TrialCall> trials = runTrials(harness);
      for (std::size_t i = 0; i < passed_.size(); ++i) {
        if (std::holds_alternative<extent::Untied>(plan_.parameters[i].extent))
          plan_.parameters[i].extent = decide(i, {trials, i});
      }
    }
    for (std::size_t i = 0; i < passed_.size(); ++i) plan_.parameters[i].nullable = handlesNull(i);
    plan_.dependsOnAlignment = hasBuffers && dependsOnAlignment();
    return plan_;
  }

private:
  bool isNumber(std::size_t i) const {
    return passed_[i].target->kind > TypeKind::Void && passed_[i].target->kind <= TypeKind::Enum;
  }
  bool holdsBytes(std::size_t i) const {
    return passed_[i].target->kind == TypeKind::Void || passed_[i].target->kind == TypeKind::Character;
  }

  void findEndPointers() {
    for (std::uint32_t i = 0; i + 1 < passed_.size(); ++i) {
      if (passed_[i].how != Passing::Buffer || passed_[i + 1].how != Passing::Buffer ||
          passed_[i].target != passed_[i + 1].target)
        continue;
      CallPlan tied = plan_;
      tied.parameters[i].extent = Tied{Tied::By::EndPointer, i + 1};
      tied.parameters[i + 1].extent = extent::Single{};
      Harness harness(context_, id_, tied);
      const std::vector<TrialCall> trials = runTrials(harness);
      const BufferTrials seen(trials, i);
      // A function may assume that the range is not empty.
      const auto overrunsItems = [](const Touch& touch, const TrialCall&) {
        return touch.ranOver && touch.end() > 1;
      };
      if (seen.furthest() <= 1 || seen.ever(overrunsItems)) continue;
      plan_ = std::move(tied);
      ++i;
    }
  }

  // A count usually follows its buffer.
  std::vector<std::uint32_t> countCandidates(std::size_t buffer) const {
    std::vector<std::uint32_t> candidates;
    const auto consider = [&](std::size_t k) {
      if (passed_[k].type->kind == TypeKind::Integer || passed_[k].type->name == "unsigned char")
        candidates.push_back(k);
    };
    for (std::size_t k = buffer + 1; k < passed_.size(); ++k) consider(k);
    for (std::size_t k = buffer; k-- > 0;) {
      // In `(dst, size, src)`, the size is that of the destination.
      const auto* before = k > 0 ? std::get_if<extent::Growable>(&plan_.parameters[k - 1].extent) : nullptr;
      if (!before || before->holds != GrowableFor::Text) consider(k);
    }
    return candidates;
  }

  // As in `(name, name_len)`.
  bool isFollowedByItsLength(std::size_t i) const {
    const std::vector<Parameter>& parameters = context_.program.function(id_).parameters;
    if (i + 1 == parameters.size() || passed_[i].isWritable || passed_[i + 1].type->kind != TypeKind::Integer)
      return false;
    const std::string& name = parameters[i + 1].name;
    constexpr std::array kSuffixes = {"len", "_len", "Len", "length", "_length", "Length"};
    return std::ranges::any_of(kSuffixes,
                               [&](const char* suffix) { return name == parameters[i].name + suffix; });
  }

  Extent decide(std::size_t i, const BufferTrials& seen) const {
    const std::size_t furthest = seen.furthest();
    if (furthest == 0) return guess_.parameters[i].extent;
    if (seen.isOnlyWritten() && (isNumber(i) || holdsBytes(i))) {
      const bool isText = holdsBytes(i) && seen.isWrittenAsText();
      return extent::Growable{isText                            ? GrowableFor::Text
                              : furthest == 1 && !holdsBytes(i) ? GrowableFor::OneNumber
                                                                : GrowableFor::Items};
    }
    if (passed_[i].how != Passing::Buffer) return extent::Single{};

    const std::vector<std::uint32_t> counts = countCandidates(i);
    const bool isGuessedCounted = std::holds_alternative<Tied>(guess_.parameters[i].extent);
    for (const std::uint32_t k : counts) {
      if (seen.isCountedBy(k) && (furthest > 1 || (isGuessedCounted && k == i + 1)))
        return Tied{Tied::By::Count, k};
    }
    for (const std::uint32_t rows : counts) {
      for (const std::uint32_t columns : counts) {
        if (rows < columns && seen.isGridOf(rows, columns))
          return Tied{Tied::By::RowsAndColumns, rows, columns};
      }
    }
    if (furthest == 1 && !holdsBytes(i)) return extent::Single{};
    const bool isLoneCharacter = furthest == 1 && passed_[i].target->name == "char";
    if (seen.isFixed() && !isLoneCharacter) return extent::Fixed{static_cast<std::uint32_t>(furthest)};
    if (holdsBytes(i) && seen.stopsAtTerminator(std::max<std::size_t>(1, passed_[i].target->size))) {
      if (isFollowedByItsLength(i))
        return Tied{.parameter = static_cast<std::uint32_t>(i + 1), .isString = true};
      return extent::Terminated{};
    }
    if (seen.hasCeiling()) return extent::Fixed{static_cast<std::uint32_t>(furthest)};
    return extent::Untied{};
  }

  // Whether unaligned buffers make the function take other branches, without ever making it fault.
  bool dependsOnAlignment() const {
    CallPlan skewing = plan_;
    skewing.dependsOnAlignment = true;
    Harness aligned(context_, id_, plan_);
    Harness skewed(context_, id_, skewing);
    generation::Generator generator(0, {});
    std::array<Call, 2> calls;
    bool parts = false;
    for (int trial = 0; trial < 16; ++trial) {
      Input input = generator.make(aligned.shape(), generation::InputStyle::Plain);
      // Vectorised code checks alignment only when the buffer is long enough.
      generation::forEachPart(input, aligned.shape(), [&](Value& part, const Shape& shape) {
        const auto* sequence = shape.as<SequenceShape>();
        if (trial % 4 == 0 && isText(shape) && !sequence->length)
          generator.makeItems(part, *sequence, 80, generation::InputStyle::Plain, 0);
      });
      aligned.tieLengths(input);
      aligned.run(input, calls[0]);
      skewed.run(input, calls[1]);
      if (calls[0].completed() && !calls[1].completed()) return false;
      parts |= calls[0].completed() && calls[0].branches != calls[1].branches;
    }
    return parts;
  }

  // Whether passing null makes the function take a branch that other values do not, and the call completes.
  bool handlesNull(std::size_t i) const {
    if (!passed_[i].mayBeNull()) return false;
    CallPlan plan = plan_;
    plan.parameters[i].nullable = true;
    Harness harness(context_, id_, plan);
    const Slot* slot = harness.slotOf(i);
    generation::Generator generator(0, {});
    std::set<std::uint32_t> withNull;
    std::set<std::uint32_t> without;
    Call call;
    const auto note = [&](Input input, const Value& value, std::set<std::uint32_t>& branches) {
      input.items[slot->index] = value;
      harness.tieLengths(input);
      harness.run(input, call);
      if (!call.completed() && &branches == &withNull) return;
      for (const BranchHits& taken : call.branches) branches.insert(taken.branch);
    };
    for (int trial = 0; slot && trial < 6; ++trial) {
      const Input input = generator.make(harness.shape(), generation::InputStyle::Plain);
      note(input, input.items[slot->index], without);
      note(input, harness.simplestInput().items[slot->index], without);
      note(input, Value{}, withNull);
    }
    return !std::includes(without.begin(), without.end(), withNull.begin(), withNull.end());
  }

  Context& context_;
  FunctionId id_;
  CallPlan guess_;
  CallPlan plan_;
  std::vector<Passed> passed_;
};

}  // namespace

CallPlan learnPointers(Context& context, FunctionId function, CallPlan known) {
  return Learner(context, function, std::move(known)).learn();
}

}  // namespace saber::profiler::study
