#include "profiler/scenarios/hunt.h"

#include <algorithm>

#include "core/wire.h"
#include "profiler/scenarios/campaign.h"
#include "profiler/scenarios/process_limits.h"
#include "profiler/scenarios/simplify.h"
#include "profiler/scenarios/survey.h"
#include "profiler/scenarios/transcript.h"

namespace saber::profiler {
namespace {

constexpr std::int64_t kTurn = 4'000'000;
constexpr std::int64_t kPatience = 70'000'000;  // without a new wanted branch
constexpr std::int64_t kMostWork = 400'000'000;
constexpr std::int64_t kWorkForFindings = 1'000'000;  // is done even if every branch has its test

constexpr std::size_t kMostSubjects = 6;
constexpr std::size_t kMostRejections = 40;  // of scripts that take one branch and make no test
// After these, scripts that make the same calls as a rejected one get only some turns.
constexpr std::size_t kRejectionsOfAnyKind = 6;
constexpr int kRepeatsPerTurn = 64;
constexpr std::size_t kMostFindings = 3;
constexpr int kEnergyOfALead = 48;

using Branches = std::vector<std::uint32_t>;
using Moves = std::set<MoveId>;

Moves movesOf(std::span<const Act> acts) {
  Moves moves;
  for (const Act& act : acts) moves.insert(act.move);
  return moves;
}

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

class Hunt final : public Campaign {
public:
  Hunt(Stage& stage, Composer& composer, const ScenarioJob& job)
      : Campaign(stage, composer, {.values = 10, .operands = 6, .extends = false}),
        program_(stage.context.program),
        job_(job),
        goal_(job.goals.at(0)),
        open_(goal_.wanted.begin(), goal_.wanted.end()) {
    found_.whyNot.resize(program_.function(goal_.function).branches.size());
  }

  Scenarios run() {
    // The nearest entry has the first turn to itself, since its tests are the clearest.
    const std::span entries = std::span(goal_.entries).first(std::min(goal_.entries.size(), kMostSubjects));
    addSubject(entries.front());
    runUntil(kTurn);
    for (const Access& entry : entries.subspan(1)) {
      if (!isCaught()) addSubject(entry);
    }
    runUntil(stage_.work + kTurn);
    for (const std::string& recipe : job_.lore.recipes) composer_.addRecipe(wire::decode<Recipe>(recipe));
    for (const Lead& lead : job_.lore.leads) {
      if (!isCaught()) resume({wire::decode<Script>(lead.script), kEnergyOfALead});
    }
    runUntil(stage_.work + kTurn);
    rewardsSetUp_ = true;
    for (std::int64_t before = -1; !isCaught() && std::exchange(before, stage_.work) != stage_.work &&
                                   stage_.work < std::min(kMostWork, workAtLastFind_ + kPatience);)
      runUntil(stage_.work + kTurn);
    return conclude();
  }

private:
  void addSubject(const Access& entry) {
    subjects_.push_back(stage_.repertoire.addSubject(entry));
    if (stage_.repertoire.prepare(subjects_.back())) addRoot(subjects_.back());
  }

  bool isCaught() const { return !found_.tests.empty() && (open_.empty() || goal_.anyWillDo); }
  bool isDone() const override { return isCaught() && stage_.work > kWorkForFindings; }

  Branches own(const Take& take) const {
    Branches branches;
    for (const BranchHits& hits : take.branches) {
      const std::uint32_t index = hits.branch - program_.firstBranch(goal_.function);
      if (index < found_.whyNot.size()) branches.push_back(index);
    }
    std::ranges::sort(branches);
    return branches;
  }

  bool arrives(const Act& act, const Take& take) const {
    const Move& move = stage_.repertoire[act.move];
    return (move.isSubject && move.access.function == goal_.function) || !own(take).empty();
  }

  bool isOfInterest(const Act& act, const Take& take) const override {
    return stage_.repertoire[act.move].isSubject || arrives(act, take);
  }

  bool inspect(const Script& script, const Performance& performance) override {
    bool hasArrived = false;
    for (std::size_t i = 0; i < script.size(); ++i) {
      const Take& take = performance.takes[i];
      if (stage_.repertoire[script[i].move].isSubject) hasRunASubject_ = true;
      if (!arrives(script[i], take)) continue;
      hasArrived = true;
      take.completed ? offerTest(std::span(script).first(i + 1), own(take))
                     : noteFailure(script, own(take), performance);
    }
    return hasArrived;
  }

  void explain(const Branches& branches, const std::string& what) {
    for (const std::uint32_t branch : branches) found_.whyNot[branch] = "each input that got there " + what;
    lastFailure_ = what;
  }

  void noteFailure(const Script& given, const Branches& branches, const Performance& performance) {
    const guards::Outcome& outcome = performance.outcome;
    const auto isUnexplained = [&](std::uint32_t branch) { return found_.whyNot[branch].empty(); };
    const bool isFinding = (outcome.faulted() || outcome.ending == guards::Ending::Overflowed) &&
                           !performance.takesLiberties && stage_.repertoire[given.back().move].isSubject;
    if (!isFinding && !lastFailure_.empty() && std::ranges::none_of(branches, isUnexplained)) return;
    const std::string fault = guards::describe(outcome);
    explain(branches, fault);
    if (!isFinding || found_.findings.size() == kMostFindings ||
        std::ranges::count(found_.findings, fault, &Scenario::fault) > 0)
      return;
    Script script = given;
    simplify(stage_, script, [&](const Script& candidate) {
      const Performance again(stage_, candidate);
      return std::ranges::all_of(again.takes, &Take::ran) && !again.takesLiberties &&
             guards::describe(again.outcome) == fault;
    });
    found_.findings.push_back(transcribeFinding(stage_, script));
    found_.findings.back().fault = fault;
  }

  bool isWorthTrying(std::uint32_t branch, std::span<const Act> acts) {
    const std::vector<Moves>& rejected = rejections_[branch];
    if (rejected.size() < kRejectionsOfAnyKind) return true;
    if (rejected.size() >= kMostRejections) return false;
    const Moves moves = movesOf(acts);
    const auto isRepeated = [&](const Moves& earlier) { return std::ranges::includes(moves, earlier); };
    return std::ranges::none_of(rejected, isRepeated) || ++repeats_ % kRepeatsPerTurn == 0;
  }

  void offerTest(std::span<const Act> acts, const Branches& branches) {
    Branches gained;
    std::ranges::copy_if(branches, std::back_inserter(gained), [&](std::uint32_t branch) {
      return open_.contains(branch) && isWorthTrying(branch, acts);
    });
    const bool wantsAny = goal_.wanted.empty() && found_.tests.empty() && isWorthTrying(0, acts);
    if ((gained.empty() && !wantsAny) || isCaught()) return;

    Script script(acts.begin(), acts.end());
    const auto branchesOf = [&](const Script& candidate) {
      const Performance performance(stage_, candidate);
      return performance.isWhole() ? own(performance.takes.back()) : Branches();
    };
    const auto takesThem = [&](const Script& candidate) {
      return std::ranges::includes(branchesOf(candidate), gained);
    };
    const auto isTest = [&](const Script& candidate) {
      return transcribeTest(stage_, candidate).index() == 0;
    };
    // What keeps it from being a test may lie in acts that it does not need.
    if (!wantsAny && script.size() > 1 && rejections_[gained[0]].size() % 8 == 0 && !isTest(script))
      simplify(stage_, script, takesThem);
    // Without a branch to keep, the plainest input would be all zeros, which shows little.
    if (!wantsAny && isTest(script))
      simplify(stage_, script,
               [&](const Script& candidate) { return takesThem(candidate) && isTest(candidate); });
    auto written = transcribeTest(stage_, script);
    if (const auto* reason = std::get_if<std::string>(&written)) {
      for (const std::uint32_t branch : wantsAny ? Branches{0} : gained)
        rejections_[branch].push_back(movesOf(script));
      return explain(gained, *reason);
    }
    Scenario& test = found_.tests.emplace_back(std::get<Scenario>(std::move(written)));
    test.branches = branchesOf(script);
    for (const std::uint32_t branch : test.branches) open_.erase(branch);
    workAtLastFind_ = stage_.work;
  }

  // Why the first entry cannot be called, if none could.
  std::string obstacle() const {
    if (hasRunASubject_ || !kept_.empty()) return "";
    const Move& move = stage_.repertoire[subjects_.front()];
    std::string reason = move.whyNot;
    for (const Supply& supply : move.supplies) {
      if (reason.empty() && supply.by == Supply::By::Object && !composer_.canMake(*supply.ofClass))
        reason = "no public constructor or factory that runs in the sandbox gives a " + supply.target->name;
    }
    const FunctionId entry = move.access.function;
    return entry == goal_.function || reason.empty()
               ? reason
               : "for its caller " + program_.function(entry).name + ", " + reason;
  }

  Scenarios conclude() {
    dropRedundant(found_.tests, goal_.wanted);
    const std::string whyNoCall = obstacle();
    if (found_.tests.empty())
      found_.whyNone = lastFailure_.empty() ? whyNoCall : "each call that got there " + lastFailure_;
    for (std::string& reason : found_.whyNot) {
      if (reason.empty()) reason = whyNoCall.empty() ? "no input was found that gets there" : whyNoCall;
    }
    return std::move(found_);
  }

  const Program& program_;
  const ScenarioJob& job_;
  const Goal& goal_;
  std::set<std::uint32_t> open_;
  std::vector<MoveId> subjects_;
  Scenarios found_;
  std::map<std::uint32_t, std::vector<Moves>> rejections_;
  int repeats_ = 0;
  std::string lastFailure_;
  std::int64_t workAtLastFind_ = 0;
  bool hasRunASubject_ = false;
};

}  // namespace

Scenarios hunt(Context& context, const ScenarioJob& job) {
  provideLimits();
  Stage stage{context, job.surface};
  if (job.isSurvey) return survey(stage, job);
  Composer composer(stage, job.seed, constantsOf(context.program, job.goals.at(0).function));
  return Hunt(stage, composer, job).run();
}

}  // namespace saber::profiler
