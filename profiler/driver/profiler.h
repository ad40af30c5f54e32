// Runs a program's functions in a pool of workers. Answers are cached in the workspace, and depend on the
// seed but not on the number of workers or on what else was asked. A worker that dies or hangs costs only its
// own job.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "core/program.h"
#include "host/budget.h"
#include "profiler/evidence/comparison.h"
#include "profiler/evidence/study.h"
#include "store/workspace.h"

namespace saber {
struct RecordedCall;
}

namespace saber::profiler {

struct Audition;
struct Testified;
struct Turn;
struct Understudy;

struct Options {
  unsigned jobs = 1;
  std::uint64_t seed = 0;
  host::Budget budget;
};

using Pair = std::array<FunctionId, 2>;

// What the budget left no room for. None of it is cached, so the next run does it.
struct Shortfall {
  std::optional<host::Halt> cause;
  std::set<FunctionId> functions;  // their studies say that they were skipped
  std::set<Pair> pairs;            // their comparisons are empty
};

class Profiler {
public:
  Profiler(const Program& program, store::Workspace& workspace, Options options);
  ~Profiler();

  // Studies those not studied yet. A refused function gets a Study that says so.
  void study(std::span<const FunctionId> functions);
  // Of a function that was studied.
  const Study& studyOf(FunctionId function) const;

  // Both of each pair must have been analysed. Each witness is confirmed in a fresh worker.
  std::vector<Comparison> compare(std::span<const Pair> pairs, Effort effort = Effort::Usual);

  // These two are for debugging, and are not cached: the recordings change with every attempt at a fix. All
  // functions must have been analysed.
  Audition audition(FunctionId subject, std::span<const Testified> validCalls,
                    std::span<const FunctionId> candidates);
  // One for each of the subject's calls.
  std::vector<Turn> turns(FunctionId subject, const Understudy& understudy,
                          std::span<const RecordedCall> calls);

  unsigned jobs() const;
  // The calls made so far; cached answers count as they did when they were computed.
  std::uint64_t executions() const;
  const Shortfall& shortfall() const;

private:
  class Driver;
  std::unique_ptr<Driver> driver_;
};

}  // namespace saber::profiler
