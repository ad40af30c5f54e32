// The coverage-guided loop over scripts. What to make of each run is left to a derived class.
#pragma once

#include <deque>

#include "profiler/scenarios/composer.h"
#include "profiler/study/search.h"

namespace saber::profiler {

class Campaign {
public:
  // How the work is shared out, in sixteenths.
  struct Temper {
    std::size_t values;     // of the changes; the others are of acts
    std::int64_t operands;  // of the work, on putting what a call compares in place of its values
    bool extends;           // whether acts go after the last one as readily as before it
  };

  struct Kept {
    Script script;
    int energy = 0;  // the changes that it is still owed for being new
  };

  Campaign(Stage& stage, Composer& composer, Temper temper)
      : stage_(stage), composer_(composer), temper_(temper) {}
  virtual ~Campaign() = default;

  // New scripts end in one of these.
  void addRoot(MoveId move);
  // Keeps it as it is if it takes something new.
  void resume(const Kept& kept);
  void runUntil(std::int64_t work);

protected:
  // Whether all that the act does counts. Of the others only a new branch does, once `rewardsSetUp_` is set.
  virtual bool isOfInterest(const Act& act, const Take& take) const = 0;
  // Sees each script, less the acts that did not run. True if it is worth more turns than others.
  virtual bool inspect(const Script& script, const Performance& performance) = 0;
  virtual bool isDone() const = 0;

  Stage& stage_;
  Composer& composer_;
  std::deque<Kept> kept_;
  Features reached_{stage_.context.program};  // by acts of interest that completed
  bool rewardsSetUp_ = false;

private:
  struct News {
    std::size_t length = 0;  // of the part of the script that has it
    std::vector<std::uint32_t> branches;
    bool fails = false;
  };

  News newsOf(const Script& script, std::span<const Take> takes);
  void attempt(Script script, std::optional<int> energy = std::nullopt);
  void shorten(Script& script, const News& news);
  void followOperands(const Script& script);
  std::size_t pickKept();
  void vary(std::size_t parent);
  bool isOver() const { return stage_.work >= deadline_ || isDone(); }

  Temper temper_;
  std::vector<MoveId> roots_;
  std::vector<MoveId> untried_;
  std::vector<std::size_t> favourites_;
  std::deque<std::size_t> unobserved_;
  Features failing_{stage_.context.program};
  Features settingUp_{stage_.context.program};
  std::set<MoveId> completed_;
  std::int64_t deadline_ = 0;
  std::int64_t workOnOperands_ = 0;
};

}  // namespace saber::profiler
