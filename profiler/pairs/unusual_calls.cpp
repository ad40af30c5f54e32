#include "profiler/pairs/unusual_calls.h"

#include <cerrno>

#include "core/text.h"
#include "generation/mutator.h"

namespace saber::profiler::pairs {
namespace {

using namespace evidence;
using execution::Harness;
using execution::Input;

constexpr std::size_t kMostBases = 40;  // for each function
constexpr int kFreshBases = 8;
constexpr std::int64_t kMostWork = 4'000'000;
constexpr std::uint32_t kAllocationsFailed = 3;
// An edit touches few functions, so the three limits above are this much higher for it.
constexpr std::uint32_t kThoroughnessForRevisions = 5;
constexpr int kSequencesPerBase = 12;
// East and west of Greenwich, and not by whole hours.
constexpr std::array kZones = {5 * 60 + 45, -(9 * 60 + 30)};
// What earlier calls commonly leave in errno, and code tests for.
constexpr std::array kErrorNumbers = {ERANGE, EINVAL, EINTR};
constexpr std::size_t kMostCodeStrings = 8;

class UnusualCalls {
public:
  UnusualCalls(PairRunner& runner, SideIndex side, generation::Generator& generator,
               FunctionRef<bool(const SidedInput&)> attempt)
      : runner_(runner),
        side_(side),
        harness_(runner[side].harness),
        generator_(generator),
        attempt_(attempt),
        thoroughness_(runner.comparesRevisions() ? kThoroughnessForRevisions : 1),
        budget_(harness_, kMostWork * thoroughness_) {}

  bool run() {
    findBases();
    for (const Input& base : bases_) {
      tryOn(base, {.checksOwnership = true});
      for (const int zone : kZones) tryOn(base, {.zoneMinutes = zone});
      for (const int error :
           std::span(kErrorNumbers).first(runner_.comparesErrno() ? kErrorNumbers.size() : 0))
        tryOn(base, {.errorNumber = error});
      tryEnvironments(base);
      for (const auto& slots : harness_.aliasableSlots()) tryAliased(base, slots);
    }
    if (runner_.canCallRepeatedly()) trySequences();
    return !isOver_;
  }

  bool runWithoutMemory() {
    findBases();
    for (const Input& base : bases_) {
      tryOn(base, {.lacksCapacity = true});
      for (std::uint32_t nth = 1; nth <= kAllocationsFailed * thoroughness_; ++nth) {
        if (!tryOn(base, {.failingAllocation = nth, .checksOwnership = true}) ||
            !runner_.run(side_).call.failedAllocation)
          break;
      }
    }
    return !isOver_;
  }

private:
  void findBases() {
    std::vector<Input> inputs = runner_[side_].model.testInputs;
    inputs.resize(std::min(inputs.size(), kMostBases * thoroughness_));
    inputs.push_back(harness_.simplestInput());
    for (int i = 0; i < kFreshBases; ++i)
      harness_.tieLengths(
          inputs.emplace_back(generator_.make(harness_.shape(), generation::InputStyle::Plain)));
    for (const Input& input : inputs) {
      if (runner_.runBoth(side_, input).outcome == PairOutcome::Agreed)
        bases_.push_back(runner_.run(side_).input);
    }
  }

  bool tryOn(const Input& input, Circumstances circumstances) {
    if (isOver_ || budget_.isSpent()) return false;
    isOver_ = !attempt_({side_, input, std::move(circumstances)});
    return !isOver_;
  }

  // Sets each variable that the function asks for, to common values and to the strings in its code.
  void tryEnvironments(const Input& input) {
    study::Run run{.input = input};
    runner_[side_].run(run);
    const std::span asked = guards::variablesAskedFor();
    if (asked.empty()) return;
    const std::vector<std::string> names(asked.begin(), asked.end());
    std::vector<std::string> values =
        execution::constantsOf(harness_.context().program, harness_.id()).strings;
    values.resize(std::min(values.size(), kMostCodeStrings));
    values.insert(values.begin(), {"1", "0", "", "42", "/home/a"});
    for (const std::string& name : names) {
      for (const std::string& value : values) tryOn(input, {.variable = join(std::array{name, value}, "=")});
    }
  }

  void tryAliased(Input input, std::array<std::uint32_t, 2> slots) {
    Value& moved = input.items[slots[0]];
    const Value& shared = input.items[slots[1]];
    if (moved.isNumber() && shared.isList() && shared.items.empty()) return;
    // A function that takes the number by value must get the same one.
    if (moved.isNumber() && (shared.isList() || shared.isNumber()))
      moved = shared.isList() ? shared.items[0] : shared;
    tryOn(input, {.aliased = slots});
  }

  // A cache goes wrong on an input that is the same as an earlier one, or nearly so.
  void trySequences() {
    generation::Mutator mutator(generator_);
    for (const Input& base : bases_) {
      tryOn(base, {.earlierInputs = {base}});
      for (int i = 0; i < kSequencesPerBase; ++i) {
        const Input& other = generator_.random().pick(bases_);
        Input changed = base;
        mutator.mutate(changed, harness_.shape(), other);
        harness_.tieLengths(changed);
        tryOn(changed, {.earlierInputs = i % 2 == 0 ? std::vector{base} : std::vector{other, base}});
      }
    }
  }

  PairRunner& runner_;
  SideIndex side_;
  const Harness& harness_;
  generation::Generator& generator_;
  FunctionRef<bool(const SidedInput&)> attempt_;
  std::uint32_t thoroughness_;
  execution::WorkBudget budget_;
  std::vector<Input> bases_;
  bool isOver_ = false;
};

}  // namespace

void tryUnusualCalls(PairRunner& runner, generation::Generator& generator,
                     FunctionRef<bool(const SidedInput&)> attempt) {
  for (const SideIndex side : kSides) {
    if (!UnusualCalls(runner, side, generator, attempt).run()) return;
  }
}

void tryWithoutMemory(PairRunner& runner, generation::Generator& generator,
                      FunctionRef<bool(const SidedInput&)> attempt) {
  for (const SideIndex side : kSides) {
    if (!UnusualCalls(runner, side, generator, attempt).runWithoutMemory()) return;
  }
}

}  // namespace saber::profiler::pairs
