#include "profiler/study/trial_calls.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "generation/generator.h"
#include "generation/numbers.h"
#include "profiler/execution/passing.h"

namespace saber::profiler::study {
namespace {

using namespace execution;

constexpr std::size_t kNumberItems = 320;  // more than a table with an entry for each byte
constexpr std::size_t kOtherItems = 40;
constexpr std::size_t kMostBufferBytes = 16 << 10;  // large structs seldom come in arrays
constexpr std::uint64_t kFirstLargeNumber = 17;  // beyond two words, which a string function may read at once
constexpr std::array<std::size_t, 4> kTerminators = {kNumberItems - 1, 3, 45, 0};

// The range of the function's own constants that are tried as arguments. The other trials already try the
// smallest numbers.
constexpr std::int64_t kFirstChoice = 5;
constexpr std::int64_t kLastChoice = 64;
constexpr std::size_t kMostChoices = 8;
constexpr std::size_t kMostChoosers = 3;

// The first buffer repeats the first text, and the others the second, so that comparisons, searches and
// parsers each find a pair that they read to the end.
constexpr std::array<std::array<std::string_view, 2>, 5> kContents = {{
    {"a", "a"},
    {"a", "b"},
    {"0", "0"},
    {"\x81", "\x81"},
    {"12 ab,", "b2 "},
}};

class TouchObserver final : public guards::Observer {
public:
  TouchObserver(const Harness& harness, std::vector<const Slot*> buffers, std::vector<std::size_t> itemSizes)
      : harness_(harness),
        buffers_(std::move(buffers)),
        itemSizes_(std::move(itemSizes)),
        written_(buffers_.size()),
        touches_(buffers_.size()) {}

  void read(const void* address, std::size_t size, const TraceNode* node) override {
    note(address, size, false, node);
  }
  void write(const void* address, std::size_t size, const TraceNode* node) override {
    note(address, size, true, node);
  }

  std::vector<Touch> finish(const Call& call) {
    for (std::size_t i = 0; i < buffers_.size(); ++i) {
      Touch& touch = touches_[i];
      touch.leavesHoles = std::ranges::find(written_[i], false) != written_[i].end();
      if (touch.writeEnd == 0 || !call.returned() || !buffers_[i]->isOutput) continue;
      const auto& items = call.after.items[buffers_[i]->index].items;
      const auto zero = std::ranges::find_if(items, [](const Value& item) { return item.bits == 0; });
      const auto length = static_cast<std::size_t>(zero - items.begin());
      const bool isPadded = length < touch.writeEnd && touch.writeEnd <= items.size() &&
                            std::all_of(
                                zero, items.begin() + static_cast<std::ptrdiff_t>(touch.writeEnd),
                                [](const Value& item) { return item.bits == 0; });
      touch.endsAsText = length + 1 == touch.writeEnd || isPadded;
      touch.holdsText = touch.endsAsText && length > 0;
    }
    return touches_;
  }

private:
  void note(const void* address, std::size_t size, bool isWrite, const TraceNode* node) {
    constexpr std::size_t kJustAfter = 8;  // the gap after a block is at least this
    for (std::size_t i = 0; i < buffers_.size() && size > 0; ++i) {
      if (!buffers_[i]) continue;
      const Region& region = harness_.frame().regions[buffers_[i]->index];
      const auto offset = static_cast<std::size_t>(static_cast<const std::byte*>(address) - region.data);
      if (offset >= region.size + std::max(kJustAfter, itemSizes_[i])) continue;
      const std::size_t end = offset + std::min(size, region.size + 1);
      const std::size_t items = (end + itemSizes_[i] - 1) / itemSizes_[i];
      Touch& touch = touches_[i];
      std::vector<bool>& written = written_[i];
      touch.ranOver |= end > region.size;
      if (isWrite) {
        touch.writeEnd = std::max(touch.writeEnd, items);
        written.resize(std::max(written.size(), end));
        std::fill(written.begin() + offset, written.begin() + end, true);
      } else if (end > written.size() ||
                 std::find(written.begin() + offset, written.begin() + end, false) != written.begin() + end) {
        touch.readEnd = std::max(touch.readEnd, items);
        touch.readsWords |= node && size > itemSizes_[i];
      }
    }
  }

  const Harness& harness_;
  std::vector<const Slot*> buffers_;  // by parameter
  std::vector<std::size_t> itemSizes_;
  std::vector<std::vector<bool>> written_;
  std::vector<Touch> touches_;
};

class TrialRunner {
public:
  explicit TrialRunner(Harness& harness) : harness_(harness), generator_(0, {}) {
    const Function& function = harness.function();
    for (std::size_t i = 0; i < function.parameters.size(); ++i) {
      const Slot* slot = harness.slotOf(i);
      const Passed passed = execution::classify(
          harness.context(), harness.context().program.type(harness.id(), function.parameters[i].type), 0);
      const bool isBuffer =
          slot && !std::holds_alternative<extent::Single>(harness.plan().parameters[i].extent);
      buffers_.push_back(isBuffer ? slot : nullptr);
      itemSizes_.push_back(std::max<std::size_t>(1, passed.target->size));
      if (slot && !passed.isIndirect && slot->input->as<NumberShape>() && passed.type->kind != TypeKind::Real)
        integers_.push_back(i);
    }
  }

  std::vector<TrialCall> run() {
    std::size_t round = 0;
    for (const std::size_t terminator : kTerminators) {
      for (const auto& content : kContents) {
        // All large; all small; and then each integer in turn zero, or small among large ones.
        attempt(content, terminator, [&](std::size_t i) { return kFirstLargeNumber + (i * 3 + round) % 14; });
        if (terminator != kTerminators[0] && round % 2 == 0)
          attempt(content, terminator, [&](std::size_t i) { return 2 + (i + round) % 5; });
        for (std::size_t odd = 0; terminator == kTerminators[0] && odd < integers_.size(); ++odd) {
          for (const std::size_t small : {std::size_t{0}, 2 + round % 3}) {
            attempt(content, terminator,
                    [&](std::size_t i) { return i == odd ? small : kFirstLargeNumber + i; });
          }
        }
        ++round;
      }
    }
    attemptOwnConstants();
    return std::move(trials_);
  }

private:
  // An integer argument may select what a buffer holds, as an address family does.
  void attemptOwnConstants() {
    std::size_t tried = 0;
    for (const std::int64_t constant : harness_.function().constants.integers) {
      if (constant < kFirstChoice || constant >= kLastChoice || ++tried > kMostChoices) continue;
      for (std::size_t odd = 0; odd < std::min(integers_.size(), kMostChoosers); ++odd) {
        attempt(kContents[tried % kContents.size()], kTerminators[0], [&](std::size_t i) {
          return i == odd ? static_cast<std::size_t>(constant) : kFirstLargeNumber + i;
        });
      }
    }
  }

  void fill(Value& list, std::size_t parameter, std::string_view content, std::size_t terminator) {
    const auto& sequence = *buffers_[parameter]->input->as<SequenceShape>();
    const auto* number = sequence.element->as<NumberShape>();
    const bool isEnded = std::holds_alternative<extent::Tied>(harness_.plan().parameters[parameter].extent);
    const std::size_t count =
        isEnded  ? trials_.size() % 7
        : number ? kNumberItems
                 : std::clamp<std::size_t>(kMostBufferBytes / itemSizes_[parameter], 2, kOtherItems);
    generator_.makeItems(list, sequence, count, generation::InputStyle::Plain, 1);
    if (!number || number->kind != NumberKind::Character) return;
    for (std::size_t i = 0; i < count; ++i)
      list.items[i].setInteger(i == terminator ? 0 : static_cast<unsigned char>(content[i % content.size()]));
  }

  void attempt(const std::array<std::string_view, 2>& content, std::size_t terminator,
               FunctionRef<std::size_t(std::size_t)> numberFor) {
    TrialCall trial{std::vector<std::uint64_t>(buffers_.size()), terminator};
    Input input = generator_.make(harness_.shape(), generation::InputStyle::Plain);
    for (std::size_t i = 0; i < integers_.size(); ++i) {
      const Slot& slot = *harness_.slotOf(integers_[i]);
      generation::setCast(input.items[slot.index], *slot.input->as<NumberShape>(),
                          static_cast<std::int64_t>(numberFor(i)));
      trial.numbers[integers_[i]] = input.items[slot.index].bits;
    }
    bool isFirst = true;
    for (std::size_t i = 0; i < buffers_.size(); ++i) {
      if (buffers_[i])
        fill(input.items[buffers_[i]->index], i, content[std::exchange(isFirst, false) ? 0 : 1], terminator);
    }
    TouchObserver observer(harness_, buffers_, itemSizes_);
    harness_.run(input, call_, {&observer});
    if (call_.trouble == Call::Trouble::NotBuilt) return;
    trial.touches = observer.finish(call_);
    trial.completed = call_.completed();
    trials_.push_back(std::move(trial));
  }

  Harness& harness_;
  generation::Generator generator_;
  std::vector<const Slot*> buffers_;
  std::vector<std::size_t> itemSizes_;
  std::vector<std::size_t> integers_;
  std::vector<TrialCall> trials_;
  Call call_;
};

}  // namespace

std::vector<TrialCall> runTrials(Harness& harness) {
  return TrialRunner(harness).run();
}

}  // namespace saber::profiler::study
