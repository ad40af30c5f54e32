// The search for a difference, guided by the coverage and the comparisons of both functions.
#pragma once

#include <array>
#include <optional>
#include <unordered_set>

#include "profiler/pairs/duel.h"
#include "profiler/pairs/echoes.h"
#include "profiler/study/search.h"

namespace saber::profiler {

struct Finding {
  Encounter encounter;
  SidedInput input;
};

class Refutation {
public:
  Refutation(Duel& duel, std::uint64_t seed, Likeness likeness, Effort effort);

  // Ends at the first difference that repeats or output that awakes; a fault is noted, and the search goes
  // on.
  std::optional<Finding> run();

  // Adds what the calls so far have shown of agreement, coverage and domains.
  void report(Comparison& comparison) const;
  const std::optional<SidedInput>& fault(SideIndex side) const { return faults_[side]; }

private:
  class Front;

  Novelty attempt(SideIndex from, const Input& input);
  void noteAgreement(const Input& input);
  void extendDeadline();
  bool deservesMore() const;
  void meetOverlapping();
  bool isOver() const { return finding_ || work_ >= deadline_; }

  Duel& duel_;
  std::uint64_t seed_;
  Likeness likeness_;
  Effort effort_;
  std::array<Features, 2> reached_;
  std::array<Features, 2> alone_;  // in calls that it completed, but for those of `withNull_`
  std::array<Features, 2> together_;
  std::array<Features, 2> withNull_;  // in calls with a null pointer that the other side has no way to take
  std::array<bool, 2> handlesMore_{};
  std::array<std::optional<SidedInput>, 2> faults_;
  std::optional<Finding> finding_;
  std::unordered_set<Hash> inputs_;
  std::unordered_set<Hash> outputs_;
  Echoes echoes_;
  std::uint64_t agreed_ = 0;
  bool unstable_ = false;
  bool searched_ = false;
  std::int64_t work_ = 0;
  std::int64_t endOfGlance_ = 0;
  std::int64_t deadline_ = 0;
};

}  // namespace saber::profiler
