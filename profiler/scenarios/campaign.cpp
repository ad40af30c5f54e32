#include "profiler/scenarios/campaign.h"

#include <algorithm>

namespace saber::profiler {
namespace {

constexpr std::size_t kShares = 16;
constexpr std::size_t kFirstTriesOfARoot = 12;
constexpr int kChangesPerTurn = 16;
constexpr int kEnergyOfNews = 32;
constexpr int kEnergyPerBranch = 8;
constexpr int kMostEnergy = 320;
constexpr std::size_t kMostKept = 4096;
constexpr std::size_t kTurnsPerSecondLook = 24;
constexpr int kAttemptsPerObservation = 300;
constexpr std::int64_t kWorkPerObservation = 600'000;

}  // namespace

void Campaign::addRoot(MoveId move) {
  roots_.push_back(move);
  untried_.insert(untried_.begin(), kFirstTriesOfARoot, move);
}

Campaign::News Campaign::newsOf(const Script& script, std::span<const Take> takes) {
  News news;
  const auto note = [&](Features& features, std::size_t act, std::size_t length, Novelty least) {
    const std::size_t known = features.branches().size();
    if (features.add(takes[act].branches) < least) return false;
    news.branches.insert(news.branches.end(), features.branches().begin() + known, features.branches().end());
    news.length = std::max(news.length, length);
    return true;
  };
  std::size_t interesting = 0;  // the length up to the last such act
  for (std::size_t i = script.size(); i-- > 0;) {
    if (!isOfInterest(script[i], takes[i])) {
      // An object in a new state may be a step on the way, though no later act shows it yet.
      if (rewardsSetUp_ && interesting > 0) note(settingUp_, i, interesting, Novelty::Branch);
    } else if (takes[i].completed) {
      interesting = std::max(interesting, i + 1);
      failing_.add(takes[i].branches);
      note(reached_, i, i + 1, Novelty::Count);
      if (completed_.insert(script[i].move).second) news.length = std::max(news.length, i + 1);
    } else {
      news.fails = note(failing_, i, i + 1, Novelty::Branch);
    }
  }
  return news;
}

void Campaign::shorten(Script& script, const News& news) {
  for (std::size_t i = script.size() - 1; i-- > 0;) {
    Script shorter = without(script, i);
    if (shorter.empty() || shorter.back().move != script.back().move) continue;
    const Performance performance(stage_, shorter);
    if (!performance.takes.back().ran || (!news.fails && !performance.isWhole())) continue;
    const auto isTaken = [&](std::uint32_t branch) {
      return std::ranges::any_of(performance.takes, [&](const Take& take) {
        return std::ranges::count(take.branches, branch, &BranchHits::branch) > 0;
      });
    };
    if (!std::ranges::all_of(news.branches, isTaken)) continue;
    script = std::move(shorter);
    i = std::min(i, script.size() - 1);
  }
}

void Campaign::attempt(Script script, std::optional<int> energy) {
  Performance performance(stage_, script);
  std::vector<bool> ran;
  for (const Take& take : performance.takes) ran.push_back(take.ran);
  if (std::erase_if(performance.takes, [](const Take& take) { return !take.ran; }) > 0)
    script = filtered(script, std::move(ran));
  if (script.empty()) return;
  const News news = newsOf(script, performance.takes);
  const bool isPromising = inspect(script, performance);
  if (news.length == 0 || (news.branches.empty() && kept_.size() >= kMostKept))
    return composer_.learn(script, performance.takes, false);

  script.resize(news.length);
  if (!news.branches.empty()) {
    if (!energy) shorten(script, news);
    composer_.learn(script, Performance(stage_, script).takes, true);
    unobserved_.push_back(kept_.size());
  }
  if (isPromising) favourites_.push_back(kept_.size());
  const int branches = static_cast<int>(news.branches.size());
  const int owed = branches == 0 ? 0 : std::min(kEnergyOfNews + kEnergyPerBranch * branches, kMostEnergy);
  kept_.push_back({std::move(script), energy.value_or(owed)});
}

void Campaign::resume(const Kept& kept) {
  if (stage_.repertoire.prepare(kept.script)) attempt(kept.script, kept.energy);
}

void Campaign::followOperands(const Script& script) {
  const std::int64_t start = stage_.work;
  OperandLog log;
  const Performance observed(stage_, script, {.observer = &log});
  composer_.random().shuffle(log.operands.integers);
  int left = kAttemptsPerObservation;
  generation::replaceOperands(valuesOf(script), stage_.repertoire.shapeOf(script), log.operands,
                              [&](Value& values) {
                                attempt(withValues(script, values));
                                return --left > 0 && stage_.work < start + kWorkPerObservation && !isDone();
                              });
  workOnOperands_ += stage_.work - start;
}

std::size_t Campaign::pickKept() {
  Random& random = composer_.random();
  const auto liveliest = std::ranges::max_element(kept_, {}, &Kept::energy);
  if (liveliest->energy > 0 && !random.oneIn(4)) return liveliest - kept_.begin();
  // Later scripts reach further, so they get more turns.
  const auto late = [&](std::size_t count) { return std::max(random.below(count), random.below(count)); };
  return !favourites_.empty() && !random.oneIn(3) ? favourites_[late(favourites_.size())]
                                                  : late(kept_.size());
}

void Campaign::vary(std::size_t parent) {
  Random& random = composer_.random();
  kept_[parent].energy = std::max(kept_[parent].energy - kChangesPerTurn, 0);
  for (int i = 0; i < kChangesPerTurn && !isOver(); ++i) {
    Script script = kept_[parent].script;
    do {
      if (random.below(kShares) < temper_.values) {
        composer_.changeValues(script);
      } else if (!roots_.empty() && random.oneIn(kShares)) {
        composer_.append(script, random.pick(roots_));
      } else {
        composer_.changeActs(script, script.size() - !(temper_.extends || random.oneIn(4)),
                             random.pick(kept_).script);
      }
    } while (random.oneIn(temper_.extends ? 2 : 3));
    attempt(std::move(script));
  }
}

void Campaign::runUntil(std::int64_t work) {
  Random& random = composer_.random();
  const auto startFrom = [&](MoveId root) {
    Script script;
    composer_.append(script, root);
    attempt(std::move(script));
  };
  deadline_ = work;
  for (; !untried_.empty() && !isDone(); untried_.pop_back()) startFrom(untried_.back());
  while (!isOver() && !(roots_.empty() && kept_.empty())) {
    for (int i = 0; i < 2 && !roots_.empty(); ++i) startFrom(random.pick(roots_));
    if (kept_.empty()) continue;
    if (workOnOperands_ * static_cast<std::int64_t>(kShares) < stage_.work * temper_.operands) {
      if (!unobserved_.empty()) {
        const std::size_t next = unobserved_.front();
        unobserved_.pop_front();
        followOperands(kept_[next].script);
      } else if (random.oneIn(kTurnsPerSecondLook)) {
        followOperands(kept_[pickKept()].script);
      }
    }
    vary(pickKept());
  }
}

}  // namespace saber::profiler
