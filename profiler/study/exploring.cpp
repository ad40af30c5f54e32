#include "profiler/study/exploring.h"

#include <algorithm>

#include "profiler/conversion/inputs.h"
#include "profiler/execution/passing.h"
#include "profiler/study/exploration.h"
#include "profiler/study/extents.h"
#include "profiler/study/recorded_tests.h"
#include "profiler/study/state.h"

namespace saber::profiler::study {
namespace {

using namespace execution;
using evidence::InputOrigin;

constexpr int kMostRounds = 4;  // each round may find state that only the previous round's inputs lead to
constexpr int kFirstLookInputs = 12;
constexpr std::int64_t kAmpleFuel = 3'000'000;  // for a function that builds a table before it starts
constexpr std::int64_t kAmpleAssumedFuel = 400'000;
// Below this share of its own branches a function could not be called the same as any other.
constexpr double kEnoughCoverage = 0.7;

std::size_t coveredBy(const Explored& explored) {
  return std::ranges::count(explored.branches, true);
}

bool suffices(const Explored& explored) {
  const std::size_t total = explored.branches.size();
  const std::size_t covered = coveredBy(explored);
  return explored.completed > 0 && !explored.model.unreadableOutput &&
         (total - covered <= 1 ||
          static_cast<double>(covered) >= kEnoughCoverage * static_cast<double>(total));
}

class Explorer {
public:
  Explorer(Context& context, const evidence::StudyJob& job, RecordedCallReplay& replays,
           evidence::Study& study)
      : context_(context),
        id_(job.function),
        seed_(job.seed),
        replays_(replays),
        harvested_(job.harvested),
        solved_(job.solved),
        study_(study) {}

  Explored run(evidence::Planning planning) {
    if (planning == evidence::Planning::Built) {
      explorePlainly();
      if (!best_) throw Unsupported(Reason{Cause::NeedsAssumedState});
      return std::move(*best_);
    }
    if (planning == evidence::Planning::Best && !needsAssuming(context_, id_)) {
      try {
        explorePlainly();
        if (needsSurroundings_ || !suffices(*best_)) exploreSurroundings();
      } catch (const Unsupported&) {
        // Some argument cannot be generated whole. If the cause is another, the next attempt meets it too.
      }
    }
    if (!best_ || !suffices(*best_)) exploreAssuming(assumingPlan(context_.program.function(id_)));
    return std::move(*best_);
  }

private:
  // Finding most of the state before the first search saves doing that search twice.
  CallPlan withObviousState(const CallPlan& plan) {
    Harness harness(context_, id_, plan);
    generation::Generator generator(0, {});
    std::vector<Input> inputs;
    for (int i = 0; i < kFirstLookInputs; ++i)
      harness.tieLengths(inputs.emplace_back(generator.make(harness.shape(), generation::InputStyle::Plain)));
    StateUse use = learnState(harness, inputs);
    needsSurroundings_ = use.needsSurroundings;
    hasUnreadableArgument_ = false;
    for (std::size_t i = 0; i < harness.slots().size(); ++i)
      hasUnreadableArgument_ |= harness.slots()[i].hidesState && harness.slots()[i].role != SlotRole::Result;
    return std::move(use.plan);
  }

  // Copies of real memory are the first seeds, so that they are the tests wherever they reach.
  std::vector<Input> seedsFor(Harness& harness, std::span<RecordedInput> recorded, CallModel& model) {
    std::vector<Input> seeds;
    Call call;
    const auto add = [&](Input& input, InputOrigin origin) {
      harness.loadSymbolsOf(input);
      harness.run(input, call);
      if (call.trouble == Call::Trouble::NotBuilt) return;
      harness.listTouched(input);
      if (!call.assumed.isExtended) model.realInputs.emplace_back(hashValue(input), origin);
    };
    if (harness.plan().assumption != Assumption::Everything) return seedsFrom(recorded);
    for (RecordedInput& each : recorded) add(each.input, InputOrigin::Recorded);
    seeds = seedsFrom(recorded);
    for (const Input& input : harvested_) add(seeds.emplace_back(input), InputOrigin::Harvested);
    return seeds;
  }

  void addSolvedInputs(const Harness& harness, std::vector<Input>& seeds) const {
    if (solved_.empty()) return;
    const conversion::InputPorts ports(harness);
    for (const Value& named : solved_) {
      if (Input input; ports.assembleNamed(named, harness.simplestInput(), input))
        seeds.push_back(std::move(input));
    }
  }

  Explored search(Harness& harness, Exploration& exploration) {
    Explored explored{{harness.plan()}};
    CallModel& model = explored.model;
    std::vector<RecordedInput> recorded = replays_.inputsFor(harness);
    std::vector<Input> seeds = seedsFor(harness, recorded, model);
    addSolvedInputs(harness, seeds);
    // An edit may be in any callee.
    exploration.run(seeds, context_.comparesRevisions() ? Exploration::Target::AllBranches
                                                        : Exploration::Target::OwnBranches);
    model.testInputs = exploration.plainTestInputs();
    model.plainTestInputs = model.testInputs.size();
    for (Input& test : exploration.testInputs()) {
      if (std::ranges::find(model.testInputs, test) == model.testInputs.end())
        model.testInputs.push_back(std::move(test));
    }
    addRecordedTests(harness, recorded, model);
    explored.branches = ownBranches(context_.program, id_, exploration.reached());
    explored.reach = coverageThroughCallees(context_.program, id_, exploration.reached());
    explored.completed = exploration.completed();
    explored.whyNoneCompleted = exploration.commonestEnding();
    study_.calls += harness.calls();
    study_.work += harness.work();
    return explored;
  }

  // Generates tests, and starts again with an extended plan whenever they reveal more state.
  void explorePlainly() {
    CallPlan plan = withObviousState(learnPointers(context_, id_));
    // Until now its calls ended at the system call, which hid what it does with its pointers afterwards.
    if (plan.callsKernel) plan = withObviousState(learnPointers(context_, id_, {.callsKernel = true}));
    plan.fuel = std::clamp(2 * replays_.usualFuel(), plan.fuel, kAmpleFuel);
    for (int round = 1; !needsSurroundings_; ++round) {
      Harness harness(context_, id_, plan);
      Exploration exploration(harness, seed_);
      Explored explored = search(harness, exploration);
      const bool needsFuel = exploration.mostlyRanOutOfFuel() && plan.fuel < kAmpleFuel;
      std::vector<Input> watched = explored.model.testInputs;
      watched.insert(watched.end(), exploration.failures().begin(), exploration.failures().end());
      StateUse state = learnState(harness, watched);
      needsSurroundings_ = state.needsSurroundings;
      if (round < kMostRounds && (state.grew || needsFuel)) {
        plan = std::move(state.plan);
        if (needsFuel) plan.fuel = kAmpleFuel;
        continue;
      }
      explored.model.unreadableOutput =
          state.grew ? Reason{Cause::UnfollowedGlobals} : std::move(state.unreadable);
      if (needsSurroundings_) return;
      study_.plainBranches = explored.branches;
      best_ = std::move(explored);
      return;
    }
  }

  void exploreSurroundings() {
    const Reach reach = context_.program.reach(id_);
    const auto isState = [&](GlobalId global) { return !context_.program.global(global).isConstant; };
    if (hasUnreadableArgument_ || !(needsSurroundings_ || std::ranges::any_of(reach.globals, isState)))
      return;
    exploreAssuming(learnPointers(context_, id_,
                                  {.assumption = Assumption::Surroundings, .fuel = assumingPlan({}).fuel}));
  }

  void exploreAssuming(CallPlan plan) {
    plan.fuel = std::clamp(2 * replays_.usualFuel(), plan.fuel, kAmpleAssumedFuel);
    for (;; plan.fuel = kAmpleAssumedFuel) {
      Harness harness(context_, id_, plan);
      Exploration exploration(harness, seed_);
      Explored explored = search(harness, exploration);
      const bool needsFuel =
          explored.completed == 0 && exploration.mostlyRanOutOfFuel() && plan.fuel < kAmpleAssumedFuel;
      const auto merit = [](const Explored& of) {
        return std::tuple(of.completed > 0, !of.model.unreadableOutput, coveredBy(of));
      };
      if (!best_ || merit(explored) > merit(*best_)) best_ = std::move(explored);
      if (!needsFuel) return;
    }
  }

  Context& context_;
  FunctionId id_;
  std::uint64_t seed_;
  RecordedCallReplay& replays_;
  std::span<const Input> harvested_;
  std::span<const Value> solved_;
  evidence::Study& study_;
  std::optional<Explored> best_;
  bool needsSurroundings_ = false;
  bool hasUnreadableArgument_ = false;
};

}  // namespace

Explored explore(Context& context, const evidence::StudyJob& job, RecordedCallReplay& replays,
                 evidence::Study& study) {
  return Explorer(context, job, replays, study).run(job.planning);
}

}  // namespace saber::profiler::study
