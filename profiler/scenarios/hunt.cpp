#include "profiler/scenarios/hunt.h"

#include <algorithm>

#include "core/error.h"
#include "profiler/generation/conform.h"
#include "profiler/generation/shrink.h"
#include "profiler/scenarios/performance.h"
#include "profiler/scenarios/transcript.h"
#include "profiler/study/search.h"

namespace saber::profiler {
namespace {

// In units of Performance::work, of which a core does about 80 million a second.
constexpr std::int64_t kTurn = 2'000'000;
constexpr std::int64_t kPatience = 80'000'000;  // without a new wanted branch
constexpr std::int64_t kMostWork = 300'000'000;
constexpr std::int64_t kWorkPerValue = 4;

constexpr int kPlainInputs = 24;
constexpr int kMostRejections = 40;  // of inputs that take one branch and make no test
constexpr std::size_t kMostFindings = 3;

using Branches = std::vector<std::uint32_t>;

// What all the entries share.
struct Quarry {
  Context& context;
  const ScenarioJob& job;
  Literals literals{context, job.surface};
  Scenarios found;
  std::set<std::uint32_t> open{job.wanted.begin(), job.wanted.end()};
  std::map<std::uint32_t, int> rejections;
  std::string lastFailure;
  std::int64_t work = 0;
  std::int64_t workAtLastFind = 0;

  bool isCaught() const { return !found.tests.empty() && (open.empty() || job.anyWillDo); }

  Branches own(std::span<const BranchHits> taken) const {
    Branches branches;
    for (const BranchHits& hits : taken) {
      const std::uint32_t index = hits.branch - context.program.firstBranch(job.target);
      if (index < found.whyNot.size()) branches.push_back(index);
    }
    std::ranges::sort(branches);
    return branches;
  }
};

// The search through one entry.
class Pursuit final : private Trial {
public:
  Pursuit(Quarry& quarry, Entry entry)
      : quarry_(quarry),
        entry_(std::move(entry)),
        generator_(quarry.job.seed, constants()),
        search_(*entry_.shape, generator_, *this),
        reached_(quarry.context.program),
        completing_(quarry.context.program),
        settingUp_(quarry.context.program) {}

  void takeTurn(int round) {
    // The first turn is taken in full, since it may bring findings.
    if (round > 0 && quarry_.isCaught()) return;
    // One that has never led to the target probably cannot.
    if (round > 2 && !hasArrived_ && round % 4 != 0) return;
    deadline_ = quarry_.work + kTurn;
    rewardsSetUp_ = round >= 4;
    if (round == 0) {
      for (int i = 0; i < kPlainInputs; ++i)
        search_.seed(generator_.make(*entry_.shape, generation::Taste::Plain));
      search_.seed(simplestValue(*entry_.shape));
    }
    while (!isOver()) search_.step();
  }

private:
  Constants constants() const {
    Constants all = constantsOf(quarry_.context.program, entry_.callable->id);
    const Constants nearer = constantsOf(quarry_.context.program, quarry_.job.target);
    all.integers.insert(all.integers.end(), nearer.integers.begin(), nearer.integers.end());
    all.reals.insert(all.reals.end(), nearer.reals.begin(), nearer.reals.end());
    all.strings.insert(all.strings.end(), nearer.strings.begin(), nearer.strings.end());
    return all;
  }

  bool isOver() const override { return quarry_.work >= deadline_; }

  void observe(const Input& input, OperandLog& log) override {
    Performance performance(quarry_.context, quarry_.literals, {.observer = &log});
    performance.perform(entry_, input);
    quarry_.work += 4 * performance.work + kWorkPerValue * static_cast<std::int64_t>(weight(input));
  }

  Novelty attempt(Input& input) override {
    Performance performance(quarry_.context, quarry_.literals, {});
    const bool isMade = performance.perform(entry_, input);
    quarry_.work += performance.work + kWorkPerValue * static_cast<std::int64_t>(weight(input) + 10);
    if (!isMade) return Novelty::None;

    const Branches own = quarry_.own(performance.branches);
    const bool arrives = !own.empty() || entry_.callable->id == quarry_.job.target;
    hasArrived_ |= arrives;
    const bool completed = performance.outcome.completed();
    Novelty novelty = reached_.add(performance.branches) == Novelty::Branch ? Novelty::Branch : Novelty::None;
    if (completed) novelty = std::max(novelty, completing_.add(performance.branches));
    if (hasArrived_ && !arrives && novelty == Novelty::Count) novelty = Novelty::None;
    // An object in a new state may be a step on the way, though the last call does not show it yet.
    if (rewardsSetUp_ && arrives && completed &&
        settingUp_.add(performance.earlierBranches) == Novelty::Branch)
      novelty = Novelty::Branch;
    if (!arrives) return novelty;

    if (completed) {
      offerTest(input, own);
    } else {
      noteFailure(input, own, performance);
    }
    return novelty;
  }

  void explain(const Branches& branches, const std::string& what) {
    for (const std::uint32_t branch : branches)
      quarry_.found.whyNot[branch] = "each input that got there " + what;
    quarry_.lastFailure = what;
  }

  void noteFailure(Input input, const Branches& own, const Performance& performance) {
    const guards::Ending ending = performance.outcome.ending;
    const auto isUnexplained = [&](std::uint32_t branch) { return quarry_.found.whyNot[branch].empty(); };
    const bool isFinding = (performance.outcome.faulted() || ending == guards::Ending::Overflowed) &&
                           !performance.takesLiberties;
    if (!isFinding && !quarry_.lastFailure.empty() && std::ranges::none_of(own, isUnexplained)) return;
    const std::string fault = guards::describe(performance.outcome);
    explain(own, fault);
    auto& findings = quarry_.found.findings;
    if (!isFinding || findings.size() == kMostFindings ||
        std::ranges::count(findings, fault, &Scenario::fault) > 0)
      return;
    simplify(input, [&](Value& candidate) {
      Performance again(quarry_.context, quarry_.literals, {});
      return again.perform(entry_, candidate) && !again.takesLiberties &&
             guards::describe(again.outcome) == fault;
    });
    findings.push_back(transcribeFinding(quarry_.context, quarry_.literals, entry_, input));
    findings.back().fault = fault;
  }

  void offerTest(const Input& given, const Branches& own) {
    Branches gained;
    std::ranges::copy_if(own, std::back_inserter(gained), [&](std::uint32_t branch) {
      return quarry_.open.contains(branch) && quarry_.rejections[branch] < kMostRejections;
    });
    const bool wantsAny = quarry_.job.wanted.empty() && quarry_.found.tests.empty() &&
                          quarry_.rejections[0]++ < kMostRejections;
    if ((gained.empty() && !wantsAny) || quarry_.isCaught()) return;
    auto written = transcribeTest(quarry_.context, quarry_.literals, entry_, given);
    if (const auto* reason = std::get_if<std::string>(&written)) {
      for (const std::uint32_t branch : gained) ++quarry_.rejections[branch];
      return explain(gained, *reason);
    }

    Input input = given;
    const auto branchesOf = [&](const Value& candidate) {
      Performance performance(quarry_.context, quarry_.literals, {});
      return performance.perform(entry_, candidate) && performance.outcome.completed()
                 ? std::optional(quarry_.own(performance.branches))
                 : std::nullopt;
    };
    // Without a branch to keep, the plainest input would be all zeros, which shows little.
    if (!wantsAny) {
      simplify(input, [&](Value& candidate) {
        const auto taken = branchesOf(candidate);
        return taken && std::ranges::includes(*taken, gained) &&
               transcribeTest(quarry_.context, quarry_.literals, entry_, candidate).index() == 0;
      });
      written = transcribeTest(quarry_.context, quarry_.literals, entry_, input);
    }
    Scenario& test = quarry_.found.tests.emplace_back(std::get<Scenario>(std::move(written)));
    test.branches = branchesOf(input).value_or(gained);
    for (const std::uint32_t branch : test.branches) quarry_.open.erase(branch);
    quarry_.workAtLastFind = quarry_.work;
  }

  // Shrinking keeps each object's maker, and the pointers that are not null. This tries plainer ones too.
  void simplify(Input& input, FunctionRef<bool(Value&)> stillShows) {
    generation::shrink(input, *entry_.shape, stillShows);
    bool changed = false;
    for (std::size_t position = 0, count = 1; position < count; ++position) {
      for (std::size_t maker = 0, makers = 1; maker < makers; ++maker) {
        Input candidate = input;
        count = 0;
        generation::forEachPart(candidate, *entry_.shape, [&](Value& part, const Shape& shape) {
          const auto* object = shape.as<ObjectShape>();
          if (!object || count++ != position) return;
          makers =
              std::ranges::find(object->makers, part.items[0].bits, &Operation::key) - object->makers.begin();
          if (maker >= makers) return;
          part.items[0] = {ValueKind::Call, 0, object->makers[maker].key, {}};
          for (const Member& parameter : object->makers[maker].parameters)
            part.items[0].items.push_back(simplestValue(*parameter.shape));
        });
        if (candidate == input || !stillShows(candidate)) continue;
        input = std::move(candidate);
        changed = true;
        break;
      }
    }
    if (changed) generation::shrink(input, *entry_.shape, stillShows);
  }

  Quarry& quarry_;
  Entry entry_;
  generation::Generator generator_;
  Search search_;
  Features reached_;
  Features completing_;
  Features settingUp_;
  std::int64_t deadline_ = 0;
  bool hasArrived_ = false;
  bool rewardsSetUp_ = false;
};

// A later test may take all that an earlier one was kept for.
void dropRedundant(std::vector<Scenario>& tests, const Branches& wanted) {
  for (std::size_t i = 0; i < tests.size() && !wanted.empty();) {
    const auto isOnlyHere = [&](std::uint32_t branch) {
      const auto takes = [&](const Scenario& test) {
        return std::ranges::binary_search(test.branches, branch);
      };
      return takes(tests[i]) && std::ranges::count_if(tests, takes) == 1;
    };
    std::ranges::any_of(wanted, isOnlyHere) ? void(++i) : void(tests.erase(tests.begin() + i));
  }
}

}  // namespace

Scenarios hunt(Context& context, const ScenarioJob& job) {
  Quarry quarry{context, job};
  Scenarios& found = quarry.found;
  found.whyNot.resize(context.program.function(job.target).branches.size());
  Repertoire repertoire(context, job.surface, quarry.literals);
  std::deque<Pursuit> pursuits;
  std::string obstacle;
  for (int round = 0;
       !quarry.isCaught() && quarry.work < std::min(kMostWork, quarry.workAtLastFind + kPatience); ++round) {
    // The nearest entry has the first rounds to itself, since its tests are the clearest.
    const std::size_t next = round == 0 ? 0 : round == 2 ? 1 : job.entries.size();
    for (std::size_t i = next; i < (round == 0 ? 1 : job.entries.size()) && !quarry.isCaught(); ++i) {
      try {
        pursuits.emplace_back(quarry, repertoire.entry(job.entries[i])).takeTurn(0);
      } catch (const Unsupported& reason) {
        const FunctionId entry = job.entries[i].function;
        if (obstacle.empty())
          obstacle =
              (entry == job.target ? "" : "for its caller " + context.program.function(entry).name + ", ") +
              reason.what();
      }
    }
    if (round >= 2 && pursuits.empty()) break;
    for (Pursuit& pursuit : pursuits) pursuit.takeTurn(round + 1);
  }
  dropRedundant(found.tests, job.wanted);
  if (found.tests.empty())
    found.whyNone = pursuits.empty()             ? obstacle
                    : quarry.lastFailure.empty() ? ""
                                                 : "each call that got there " + quarry.lastFailure;
  for (std::string& reason : found.whyNot) {
    if (reason.empty()) reason = pursuits.empty() ? obstacle : "no input was found that gets there";
  }
  return std::move(found);
}

Playback play(Context& context, const PlaybackJob& job) {
  constexpr std::int64_t kFuelOfATest = 5'000'000;
  const abi::Thunk thunk = context.loader.function(context.program.home(job.function)).thunk;
  Playback playback;
  for (const std::uint8_t variant : {1, 0}) {
    guards::begin({kFuelOfATest, variant});

    const guards::Outcome outcome = guards::run([&] { thunk(nullptr, nullptr); });
    (variant == 0 ? playback.printed : playback.printedAgain) = guards::printed();
    if (outcome.ending == guards::Ending::Returned) continue;
    playback.ending = guards::describe(outcome);
    playback.faulted = outcome.faulted() || outcome.ending == guards::Ending::Overflowed;
  }
  for (const abi::BranchCounter* counter : guards::branchesHit()) playback.branches.push_back(counter->id);
  return playback;
}

}  // namespace saber::profiler
