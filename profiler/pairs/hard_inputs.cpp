#include "profiler/pairs/hard_inputs.h"

#include <unordered_set>

#include "core/assign.h"
#include "generation/edges.h"
#include "generation/enumeration.h"
#include "generation/extremes.h"
#include "generation/key_values.h"
#include "generation/long_inputs.h"

namespace saber::profiler::pairs {
namespace {

using namespace evidence;
using namespace generation;
using execution::Input;

// The budgets of the steps, in units of Call::work.
constexpr std::int64_t kEnumerationWork = 30'000'000;
constexpr std::int64_t kKeyWork = 1'000'000;
constexpr std::int64_t kEdgeWork = 1'500'000;
constexpr std::int64_t kMultiplesWork = 3'000'000;
constexpr std::int64_t kExtremeWork = 1'500'000;

// Two bytes, and a flag or a null pointer.
constexpr std::size_t kFewInputs = 1 << 17;
constexpr std::size_t kHeaviestBase = 200;

// Long inputs are tried in bands of growing length. The next band is tried only if it can be afforded.
struct Band {
  std::size_t least;
  std::size_t most;
  std::int64_t work;
};
constexpr std::array<Band, 3> kBands = {
    {{8, kDeepest, 1'000'000}, {kDeepest + 1, 9'000, 1'500'000}, {9'001, 66'000, 3'000'000}}};
// The work that both functions together may be expected to need for one long input.
constexpr std::int64_t kDearestInput = 8'000'000;

// Two texts that are nearly the same are where comparisons differ, as strcmp and strcasecmp do.
void tryNearCopies(const Value& base, const Shape& shape, const Constants& /*constants*/, Attempt attempt) {
  const std::vector<Member>& slots = shape.as<RecordShape>()->members;
  const auto isFreeText = [&](std::size_t slot) {
    const Shape& held = withoutMaybe(*slots[slot].shape);
    return isText(held) && !held.as<SequenceShape>()->length;
  };
  for (std::size_t first = 0; first < slots.size(); ++first) {
    for (std::size_t second = 0; second < slots.size() && isFreeText(first); ++second) {
      if (second == first || !isFreeText(second)) continue;
      for (const std::string_view text : {"key", "Key", "keY", "ke", "keys", "key ", " key"}) {
        Value input = base;
        input.items[first] = Value::text("key");
        input.items[second] = Value::text(text);
        if (!attempt(input)) return;
      }
    }
  }
}

class HardSearch {
public:
  HardSearch(const PairRunner& runner, Generator& generator, TryOnBoth tryOnBoth)
      : runner_(runner), generator_(generator), random_(generator.random()), tryOnBoth_(tryOnBoth) {}

  void run() {
    findBases();
    if (bases_.empty()) return;
    if (!tryEveryInput(0)) tryEveryInput(1);
    tryOnBases(tryNearCopies, 2);
    tryOnBases(tryKeyValues, 4);
    tryOnBases(tryRepeatedTokens, 1);
    findEdges();
    tryMultiplesAtEdges();
    tryExtremes();
    for (const Band& band : kBands) {
      if (isOver_ || !tryLongInputs(band)) break;
    }
  }

private:
  const Shape& shapeOf(SideIndex side) const { return runner_[side].harness.shape(); }

  void allow(std::int64_t work) { workLeft_ = work; }
  bool canGoOn() const { return !isOver_ && workLeft_ > 0; }
  std::int64_t lastWork() const { return runner_.run(0).call.work + runner_.run(1).call.work; }
  bool bothCompleted() const {
    return std::ranges::all_of(kSides, [&](SideIndex side) {
      return runner_.run(side).call.work > 0 && runner_.run(side).call.completed();
    });
  }

  // Returns whether the step may go on.
  bool attempt(SideIndex side, Input& input) {
    if (!canGoOn()) return false;
    runner_[side].harness.tieLengths(input);
    isOver_ = !tryOnBoth_(side, input);
    workLeft_ -= lastWork();
    return canGoOn();
  }

  // The inputs that the steps change are the tests that both functions complete.
  void findBases() {
    allow(INT64_MAX);
    for (const SideIndex side : kSides) {
      for (Input test : runner_[side].model.testInputs) {
        const bool isLight = weight(test) <= weight(runner_[side].primary()) + kHeaviestBase;
        if (isLight && !runner_[side].hasNull(test) && attempt(side, test) && bothCompleted())
          bases_.push_back({side, std::move(test)});
      }
    }
    random_.shuffle(bases_);
  }

  // Returns false if the inputs that matter to this function have too many values.
  bool tryEveryInput(SideIndex side) {
    const study::PreparedFunction& function = runner_[side];
    std::vector<std::size_t> ports;
    RecordShape varied;
    for (const PortPair& link : runner_.mapping().inputs) {
      if (function.model.inputs[link[side]].influence == study::Influence::None) continue;
      ports.push_back(link[side]);
      varied.members.push_back({"", function.inputs[link[side]].shape});
    }
    const Shape shape{std::move(varied)};
    const std::optional<std::size_t> count = countValues(shape, kFewInputs);
    if (!count) return false;
    allow(kEnumerationWork);
    Value chosen;
    Input input;
    conversion::PortValues values(function.inputs.size());
    for (std::size_t number = 0; number < *count && canGoOn(); ++number) {
      setNthValue(chosen, shape, number);
      for (std::size_t i = 0; i < ports.size(); ++i) values[ports[i]] = &chosen.items[i];
      if (function.inputs.assemble(values, function.primary(), input)) attempt(side, input);
    }
    return true;
  }

  using Changes = void (*)(const Value&, const Shape&, const Constants&, Attempt);

  void tryAround(const SidedInput& base, Changes changes) {
    if (!canGoOn()) return;
    changes(base.input, shapeOf(base.side), generator_.constants(),
            [&](Input& input) { return attempt(base.side, input); });
  }

  void tryOnBases(Changes changes, std::size_t mostBases) {
    allow(kKeyWork);
    for (const SidedInput& base : std::span(bases_).first(std::min(bases_.size(), mostBases)))
      tryAround(base, changes);
  }

  // A hash of how often each function took each branch in the last call.
  Hash lastPath() const {
    Hash path = 0;
    for (const SideIndex side : kSides) {
      for (const auto& [branch, hits] : runner_.run(side).call.branches) path += mix(mix(side, branch), hits);
    }
    return path;
  }

  const SidedInput& anyBase() { return random_.pick(edges_.empty() || random_.oneIn(2) ? bases_ : edges_); }

  // Keeps one edge of each kind.
  void findEdges() {
    constexpr int kMostSearches = 1000;  // an input without numbers costs no work
    allow(kEdgeWork);
    std::unordered_set<Hash> kinds;
    for (int searches = 0; searches < kMostSearches && canGoOn(); ++searches) {
      SidedInput start = anyBase();
      const SideIndex side = start.side;
      if (random_.oneIn(4)) makeExtreme(start.input, shapeOf(side), generator_);
      const bool watchesResult = !random_.oneIn(3);
      const auto behaviourOn = [&](const Input& input) -> std::optional<Hash> {
        assign(input_, input);
        if (!attempt(side, input_)) return std::nullopt;
        return mix(lastPath(), watchesResult ? runner_.run(side).call.hash() : 0);
      };
      std::optional<Edge> edge = findEdge(std::move(start.input), shapeOf(side), random_, behaviourOn);
      if (!edge || !kinds.insert(edge->kind).second) continue;
      for (Input& input : edge->inputs) edges_.push_back({side, std::move(input)});
    }
  }

  // Bugs often need one number at an edge and another at a special value, as the 29th of February 2100 does.
  void tryMultiplesAtEdges() {
    allow(kMultiplesWork);
    random_.shuffle(edges_);
    for (const SidedInput& edge : edges_) tryAround(edge, tryMultiples);
  }

  void tryExtremes() {
    allow(kExtremeWork);
    while (canGoOn()) {
      const SidedInput& base = anyBase();
      assign(input_, base.input);
      makeExtreme(input_, shapeOf(base.side), generator_);
      attempt(base.side, input_);
    }
  }

  // Returns whether the band's longest inputs completed, so that the next band is worth trying.
  bool tryLongInputs(const Band& band) {
    constexpr int kMostFailuresToGrow = 16;
    if (workPerItem_ * static_cast<std::int64_t>(band.most) > kDearestInput) return false;
    const std::vector<std::size_t> lengths = criticalLengths(generator_.constants(), band.least, band.most);
    allow(band.work);
    bool completed = false;
    workPerItem_ = 0;
    // Most mistakes show at every length beyond some limit, so each filling is first tried at the greatest.
    for (std::size_t tried = 0, failures = 0; canGoOn() && failures < kMostFailuresToGrow; ++tried) {
      const Growth growth = tried < kFillings.size()
                                ? Growth{band.most, kFillings[tried]}
                                : Growth{random_.pick(lengths), random_.pick(kFillings), random_.oneIn(2)};
      const SidedInput& base = random_.pick(bases_);
      assign(input_, base.input);
      if (!lengthen(input_, shapeOf(base.side), growth, generator_)) {
        ++failures;
        continue;
      }
      attempt(base.side, input_);
      if (growth.length != band.most || !bothCompleted()) continue;
      const std::int64_t perItem = lastWork() / static_cast<std::int64_t>(band.most);
      if (!std::exchange(completed, true)) workPerItem_ = perItem;
    }
    if (completed) tryRuns(band.most);
    return completed;
  }

  // A counter wraps only if nearly every item is one that it counts.
  void tryRuns(std::size_t length) {
    constexpr std::size_t kMostCharacters = 4;
    allow(kDearestInput);
    const SidedInput& base = bases_.front();
    for (const char character : charactersIn(generator_.constants()).substr(0, kMostCharacters)) {
      assign(input_, base.input);
      if (lengthen(input_, shapeOf(base.side),
                   {.length = length, .filling = Filling::Run, .character = character}, generator_))
        attempt(base.side, input_);
    }
  }

  const PairRunner& runner_;
  Generator& generator_;
  Random& random_;
  TryOnBoth tryOnBoth_;
  std::vector<SidedInput> bases_;
  std::vector<SidedInput> edges_;
  Input input_;
  std::int64_t workLeft_ = 0;     // in the current step
  std::int64_t workPerItem_ = 0;  // of a longest input in the last band
  bool isOver_ = false;
};

}  // namespace

void tryHardInputs(const PairRunner& runner, Generator& generator, TryOnBoth tryOnBoth) {
  if (runner[0].harness.assumes() || runner[1].harness.assumes()) return;
  HardSearch(runner, generator, tryOnBoth).run();
}

std::int64_t workToShorten(const PairRunner& runner) {
  constexpr std::int64_t kCalls = 120;  // enough for a few binary searches
  if (!runner.hadLongInput()) return 0;
  return kCalls * std::max(runner.run(0).call.work, runner.run(1).call.work);
}

}  // namespace saber::profiler::pairs
