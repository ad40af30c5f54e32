#include "profiler/study/extents.h"

#include <algorithm>
#include <set>

#include "profiler/execution/passing.h"
#include "profiler/generation/conform.h"
#include "profiler/generation/generator.h"
#include "profiler/study/probing.h"

namespace saber::profiler {
namespace {

using Tied = extent::Tied;
using RoomFor = extent::Room::For;

// What the probes say of one buffer.
class Evidence {
public:
  Evidence(const std::vector<Probe>& probes, std::size_t parameter)
      : probes_(probes), parameter_(parameter) {}

  bool ever(FunctionRef<bool(const Touch&, const Probe&)> holds) const {
    return std::any_of(probes_.begin(), probes_.end(),
                       [&](const Probe& probe) { return holds(probe.touches[parameter_], probe); });
  }
  bool always(FunctionRef<bool(const Touch&, const Probe&)> holds) const {
    return !ever([&](const Touch& touch, const Probe& probe) { return !holds(touch, probe); });
  }
  std::size_t count(FunctionRef<bool(const Touch&, const Probe&)> holds) const {
    return std::count_if(probes_.begin(), probes_.end(),
                         [&](const Probe& probe) { return holds(probe.touches[parameter_], probe); });
  }

  std::size_t furthest() const {
    std::size_t end = 0;
    for (const Probe& probe : probes_) end = std::max(end, probe.touches[parameter_].end());
    return end;
  }

  bool isOnlyWritten() const {
    return always([](const Touch& touch, const Probe& probe) {
      return touch.readEnd == 0 && (!touch.leavesHoles || !probe.completed);
    });
  }

  bool isWrittenAsText() const {
    const std::size_t writes =
        count([](const Touch& touch, const Probe& probe) { return touch.writeEnd > 0 && probe.completed; });
    return furthest() > 1 &&
           count([](const Touch& touch, const Probe&) { return touch.endsAsText; }) * 10 >= writes * 9;
  }

  bool isCountedBy(std::size_t k) const {
    if (!always([&](const Touch& touch, const Probe& probe) {
          return touch.end() <= std::max<std::uint64_t>(probe.numbers[k], 1);
        })) {
      return false;
    }
    const bool noneForZero = always(
        [&](const Touch& touch, const Probe& probe) { return probe.numbers[k] != 0 || touch.end() == 0; });
    const auto reaches = [&](const Touch& touch, const Probe& probe) {
      return touch.end() > 1 && touch.end() + 1 >= probe.numbers[k];
    };
    return noneForZero || count(reaches) >= 4;
  }

  bool isGridOf(std::size_t rows, std::size_t columns) const {
    const auto area = [&](const Probe& probe) { return probe.numbers[rows] * probe.numbers[columns]; };
    return always([&](const Touch& touch, const Probe& probe) { return touch.end() <= area(probe); }) &&
           count([&](const Touch& touch, const Probe& probe) {
             return touch.end() > std::max(probe.numbers[rows], probe.numbers[columns]) &&
                    touch.end() * 3 > area(probe) * 2;
           }) >= 3;
  }

  bool isFixed() const {
    const std::size_t end = furthest();
    return always([&](const Touch& touch, const Probe& probe) {
      return !touch.ranOver && (touch.end() == end || touch.end() == 0 || !probe.completed);
    });
  }

  bool stopsAtTerminator(std::size_t itemSize) const {
    constexpr std::size_t kWidestRead = 32;
    return always([&](const Touch& touch, const Probe& probe) {
      return touch.readEnd <= probe.terminator + 1 + (touch.readsWords ? kWidestRead / itemSize - 1 : 0);
    });
  }

  // It may stop early, but never goes beyond one place.
  bool hasCeiling() const {
    const std::size_t end = furthest();
    std::set<std::vector<std::uint64_t>> numbers;
    for (const Probe& probe : probes_) {
      if (probe.touches[parameter_].end() == end) numbers.insert(probe.numbers);
    }
    const bool hasNumbers = std::any_of(probes_[0].numbers.begin(), probes_[0].numbers.end(),
                                        [](std::uint64_t n) { return n != 0; });
    return numbers.size() >= (hasNumbers ? 4 : 1) &&
           !ever([](const Touch& touch, const Probe&) { return touch.ranOver; });
  }

private:
  const std::vector<Probe>& probes_;
  std::size_t parameter_;
};

class Learner {
public:
  Learner(Context& context, FunctionId function, Plan known)
      : context_(context), id_(function), guess_(guessPlan(context, function, 0)), plan_(std::move(known)) {
    for (const Parameter& parameter : context.program.function(function).parameters) {
      passed_.push_back(classify(context, context.program.type(function, parameter.type), 0));
    }
    plan_.parameters.resize(passed_.size());
  }

  Plan learn() {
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
      Subject subject(context_, id_, plan_);
      const std::vector<Probe> probes = probe(subject);
      for (std::size_t i = 0; i < passed_.size(); ++i) {
        if (std::holds_alternative<extent::Untied>(plan_.parameters[i].extent))
          plan_.parameters[i].extent = decide(i, {probes, i});
      }
    }
    for (std::size_t i = 0; i < passed_.size(); ++i) plan_.parameters[i].nullable = handlesNull(i);
    plan_.mindsAlignment = hasBuffers && mindsAlignment();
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
      Plan tied = plan_;
      tied.parameters[i].extent = Tied{Tied::By::EndPointer, i + 1};
      tied.parameters[i + 1].extent = extent::Single{};
      Subject subject(context_, id_, tied);
      const std::vector<Probe> probes = probe(subject);
      const Evidence evidence(probes, i);
      // A function may take for granted that the range is not empty.
      const auto overrunsItems = [](const Touch& touch, const Probe&) {
        return touch.ranOver && touch.end() > 1;
      };
      if (evidence.furthest() <= 1 || evidence.ever(overrunsItems)) continue;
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
    for (std::size_t k = buffer; k-- > 0;) consider(k);
    return candidates;
  }

  Extent decide(std::size_t i, const Evidence& evidence) const {
    const std::size_t furthest = evidence.furthest();
    if (furthest == 0) return guess_.parameters[i].extent;
    if (evidence.isOnlyWritten() && (isNumber(i) || holdsBytes(i))) {
      const bool isText = holdsBytes(i) && evidence.isWrittenAsText();
      return extent::Room{isText                            ? RoomFor::Text
                          : furthest == 1 && !holdsBytes(i) ? RoomFor::OneNumber
                                                            : RoomFor::Items};
    }
    if (passed_[i].how != Passing::Buffer) return extent::Single{};

    const std::vector<std::uint32_t> counts = countCandidates(i);
    const bool isGuessedCounted = std::holds_alternative<Tied>(guess_.parameters[i].extent);
    for (const std::uint32_t k : counts) {
      if (evidence.isCountedBy(k) && (furthest > 1 || (isGuessedCounted && k == i + 1)))
        return Tied{Tied::By::Count, k};
    }
    for (const std::uint32_t rows : counts) {
      for (const std::uint32_t columns : counts) {
        if (rows < columns && evidence.isGridOf(rows, columns))
          return Tied{Tied::By::RowsAndColumns, rows, columns};
      }
    }
    if (furthest == 1 && !holdsBytes(i)) return extent::Single{};
    const bool isLoneCharacter = furthest == 1 && passed_[i].target->name == "char";
    if (evidence.isFixed() && !isLoneCharacter) return extent::Fixed{static_cast<std::uint32_t>(furthest)};
    if (holdsBytes(i) && evidence.stopsAtTerminator(std::max<std::size_t>(1, passed_[i].target->size)))
      return extent::Terminated{};
    if (evidence.hasCeiling()) return extent::Fixed{static_cast<std::uint32_t>(furthest)};
    return extent::Untied{};
  }

  // Whether buffers at odd addresses lead it another way, and never to a fault of their own.
  bool mindsAlignment() const {
    Plan skewing = plan_;
    skewing.mindsAlignment = true;
    Subject aligned(context_, id_, plan_);
    Subject skewed(context_, id_, skewing);
    generation::Generator generator(0, {});
    std::array<Call, 2> calls;
    bool parts = false;
    for (int trial = 0; trial < 16; ++trial) {
      Input input = generator.make(aligned.shape(), generation::Taste::Plain);
      // Vector code looks at addresses only when there is enough to do.
      generation::forEachPart(input, aligned.shape(), [&](Value& part, const Shape& shape) {
        const auto* sequence = shape.as<SequenceShape>();
        if (trial % 4 == 0 && isText(shape) && !sequence->length)
          generator.makeItems(part, *sequence, 80, generation::Taste::Plain, 0);
      });
      aligned.settle(input);
      aligned.run(input, calls[0]);
      skewed.run(input, calls[1]);
      if (calls[0].completed() && !calls[1].completed()) return false;
      parts |= calls[0].completed() && calls[0].branches != calls[1].branches;
    }
    return parts;
  }

  // Whether null makes it take a branch that nothing else does, and complete.
  bool handlesNull(std::size_t i) const {
    if (!passed_[i].mayBeNull()) return false;
    Plan plan = plan_;
    plan.parameters[i].nullable = true;
    Subject subject(context_, id_, plan);
    const Slot* slot = subject.slotOf(i);
    generation::Generator generator(0, {});
    std::set<std::uint32_t> withNull;
    std::set<std::uint32_t> without;
    Call call;
    const auto note = [&](Input input, const Value& value, std::set<std::uint32_t>& branches) {
      input.items[slot->index] = value;
      subject.settle(input);
      subject.run(input, call);
      if (!call.completed() && &branches == &withNull) return;
      for (const BranchHits& taken : call.branches) branches.insert(taken.branch);
    };
    for (int trial = 0; slot && trial < 6; ++trial) {
      const Input input = generator.make(subject.shape(), generation::Taste::Plain);
      note(input, input.items[slot->index], without);
      note(input, subject.simplestInput().items[slot->index], without);
      note(input, Value{}, withNull);
    }
    return !std::includes(without.begin(), without.end(), withNull.begin(), withNull.end());
  }

  Context& context_;
  FunctionId id_;
  Plan guess_;
  Plan plan_;
  std::vector<Passed> passed_;
};

}  // namespace

Plan learnPointers(Context& context, FunctionId function, Plan known) {
  return Learner(context, function, std::move(known)).learn();
}

}  // namespace saber::profiler
