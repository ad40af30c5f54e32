#include "profiler/study/exploration.h"

#include <algorithm>
#include <limits>
#include <set>

namespace saber::profiler {
namespace {

using generation::Taste;

// In units of Call::work, of which a core does about 200 million a second.
constexpr std::int64_t kPatience = 2'500'000;  // without a new branch
constexpr std::int64_t kPatienceWhenCovered = 400'000;
constexpr std::int64_t kMostWork = 40'000'000;

constexpr std::size_t kPlainTests = 12;
constexpr std::size_t kMostOutputs = 12;  // the first inputs to give each are kept, for code without branches
constexpr std::size_t kMostCountTests = 16;
constexpr std::size_t kMostFailures = 16;
constexpr std::uint64_t kEndingsCounted = 200;

}  // namespace

Coverage coverageThroughCallees(const Program& program, FunctionId function, const Features& features) {
  std::set<FunctionId> entered{function};
  for (const std::uint32_t branch : features.branches()) entered.insert(program.functionWith(branch));
  Coverage coverage{static_cast<std::uint32_t>(features.branches().size())};
  for (const FunctionId id : entered) coverage.total += program.function(id).branches.size();
  return coverage;
}

std::vector<bool> ownBranches(const Program& program, FunctionId function, const Features& features) {
  std::vector<bool> taken(program.function(function).branches.size());
  for (std::uint32_t i = 0; i < taken.size(); ++i) taken[i] = features.has(program.firstBranch(function) + i);
  return taken;
}

Exploration::Exploration(Subject& subject, std::uint64_t seed)
    : subject_(subject),
      generator_(seed, constantsOf(subject.context().program, subject.id())),
      search_(subject.shape(), generator_, *this),
      reached_(subject.context().program),
      completing_(subject.context().program) {}

Novelty Exploration::noteFailure(const Input& input) {
  outOfFuel_ += call_.trouble == Call::Trouble::None && call_.ending == guards::Ending::OutOfFuel;
  if (completed_ == 0 && subject_.calls() < kEndingsCounted) ++endings_[call_.describeEnding()];
  if (reached_.add(call_.branches) != Novelty::Branch) return Novelty::None;
  if (failures_.size() < kMostFailures) failures_.push_back(input);
  return Novelty::Branch;
}

Novelty Exploration::attempt(Input& input) {
  subject_.settle(input);
  subject_.run(input, call_);
  work_ += call_.work;
  Novelty novelty = Novelty::None;
  if (call_.completed()) {
    ++completed_;
    novelty = completing_.add(call_.branches);
    const Hash output = call_.hash();
    const bool isNewOutput = outputs_.size() < kMostOutputs &&
                             std::find(outputs_.begin(), outputs_.end(), output) == outputs_.end();
    if (isNewOutput) outputs_.push_back(output);
    if (novelty == Novelty::None && !isNewOutput) return novelty;
    reached_.add(call_.branches);
    tests_.push_back({input, call_.branches, isNewOutput});
    novelty = std::max(novelty, Novelty::Count);
  } else {
    novelty = noteFailure(input);
  }
  if (novelty == Novelty::Branch && deadline_ <= kMostWork) {
    const Coverage coverage = coverageThroughCallees(subject_.context().program, subject_.id(), reached_);
    const std::int64_t patience =
        coverage.covered == coverage.total ? kPatienceWhenCovered : kPatience + work_ / 2;
    deadline_ = std::min(kMostWork, work_ + patience);
  }
  return novelty;
}

void Exploration::observe(const Input& input, OperandLog& log) {
  subject_.run(input, call_, {&log});
  work_ += 4 * call_.work;
}

void Exploration::start(std::span<const Input> seeds) {
  // Recorded inputs may be slow, and must not use up the time for generated ones.
  const std::int64_t deadline = deadline_;
  for (const Input& seed : seeds) search_.seed(seed);
  work_ = 0;
  deadline_ = deadline;
  std::vector<Hash> outputs;
  std::vector<Input> repeats;
  for (std::size_t i = 0; i < 4 * kPlainTests && plain_.size() < kPlainTests; ++i) {
    Input input = generator_.make(subject_.shape(), Taste::Plain);
    search_.offer(input);
    if (!call_.completed()) continue;
    const bool isRepeat = std::find(outputs.begin(), outputs.end(), call_.hash()) != outputs.end();
    outputs.push_back(call_.hash());
    (isRepeat ? repeats : plain_).push_back(std::move(input));
  }
  repeats.resize(std::min(repeats.size(), (kPlainTests - plain_.size()) / 2));
  plain_.insert(plain_.end(), repeats.begin(), repeats.end());
  search_.seed(subject_.simplestInput());
}

void Exploration::run(std::span<const Input> seeds) {
  const bool hasBranches = !subject_.function().branches.empty();
  deadline_ = hasBranches ? kPatience : kPatienceWhenCovered;
  start(seeds);
  const auto& members = subject_.shape().as<RecordShape>()->members;
  if (std::all_of(members.begin(), members.end(),
                  [](const Member& member) { return member.shape == &Slot::kNoValue; }))
    return;
  if (outputs_.size() < kMostOutputs)
    search_.sweep(plain_.empty() ? subject_.simplestInput() : plain_.front());
  while (!isOver()) search_.step();
  if (subject_.canOverlap()) overlapTests();
}

void Exploration::overlapTests() {
  for (const Input& test : tests()) {
    for (const int shift : kOverlapShifts) {
      if (subject_.runOverlapping(test, shift, call_)) reached_.add(call_.branches);
    }
  }
}

void Exploration::runFor(std::uint64_t calls) {
  deadline_ = std::numeric_limits<std::int64_t>::max();
  start({});
  while (subject_.calls() < calls) search_.step();
}

std::vector<Input> Exploration::tests() const {
  std::vector<std::pair<std::size_t, std::size_t>> bySize;
  for (std::size_t i = 0; i < tests_.size(); ++i) bySize.emplace_back(weight(tests_[i].input), i);
  std::sort(bySize.begin(), bySize.end());
  Features covered(subject_.context().program);
  std::vector<Input> needed;
  std::vector<Input> others;
  for (const auto& [size, index] : bySize) {
    const Test& test = tests_[index];
    const Novelty novelty = covered.add(test.branches);
    if (novelty == Novelty::Branch || test.isNewOutput) {
      needed.push_back(test.input);
    } else if (novelty == Novelty::Count) {
      others.push_back(test.input);
    }
  }
  const std::size_t stride = others.size() / kMostCountTests + 1;
  for (std::size_t i = 0; i < others.size(); i += stride) needed.push_back(std::move(others[i]));
  return needed;
}

std::string Exploration::commonestEnding() const {
  const auto commonest =
      std::max_element(endings_.begin(), endings_.end(),
                       [](const auto& left, const auto& right) { return left.second < right.second; });
  return commonest == endings_.end() ? "does not complete" : commonest->first;
}

bool Exploration::mostlyRanOutOfFuel() const {
  return outOfFuel_ * 10 > subject_.calls() * 9;
}

}  // namespace saber::profiler
