// The interface through which saber's analyses run the user's code. It can study a function (run it alone on
// generated inputs) and compare two functions (run both on the same inputs). The work is done as jobs in
// sandboxed worker processes, through a JobRunner. The answers depend on the seed, but not on the number of
// workers or on what else was asked.
#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "driver/function_keys.h"
#include "driver/job_runner.h"
#include "driver/solver.h"

namespace saber::driver {

// The work that a time limit, a memory limit or Ctrl-C left undone. It is not cached, so the next run does
// it.
struct Shortfall {
  std::optional<host::Halt> cause;
  std::set<FunctionId> functions;          // their studies say that they were skipped
  std::set<evidence::FunctionPair> pairs;  // their comparisons are empty
};

struct CompareRequest {
  evidence::FunctionPair pair{};
  std::optional<evidence::Mapping> mapping;                // if it is set, no other is tried
  std::vector<evidence::SidedInput> seedInputs;            // tried before all others
  evidence::Planning planning = evidence::Planning::Best;  // of the studies to start from
  std::array<std::vector<evidence::Goal>, 2> goals;
};

// An input on which a comparison saw two functions differ.
struct DifferingInput {
  evidence::FunctionPair pair{};
  evidence::Planning planning = evidence::Planning::Best;
  evidence::Mapping mapping;
  evidence::SidedInput input;
};

struct KeyedStudy {
  Hash key = 0;  // a hash of all that the study depends on
  evidence::Study study;
  SABER_SERIALIZE(key, study)
};

class Driver {
public:
  Driver(const Program& program, store::Workspace& workspace, Options options)
      : program_(program),
        workspace_(workspace),
        options_(options),
        keys_(program),
        runner_(program, workspace, options),
        solver_(program, keys_, workspace, options, runner_.cacheScope()) {}

  // Studies the functions that have not been studied yet. One that cannot be run gets a Study that says why.
  void study(std::span<const FunctionId> functions, evidence::Planning planning = evidence::Planning::Best,
             solver::Effort solving = solver::Effort::Quick);
  // For a shard of that stage: studies only its share of the functions.
  void studyOwnShare(std::span<const FunctionId> functions);
  // The function must have been studied. The reference lasts as long as the driver.
  const evidence::Study& studyOf(FunctionId function,
                                 evidence::Planning planning = evidence::Planning::Best) const {
    return studies_.at({function, planning}).study;
  }

  // These two carry a study to the driver of another program that holds the same function.
  const KeyedStudy& keyedStudyOf(FunctionId function) const {
    return studies_.at({function, evidence::Planning::Best});
  }
  void adopt(FunctionId function, const KeyedStudy& study) {
    studies_.try_emplace({function, evidence::Planning::Best}, study);
  }

  // Both functions of each pair must have been analysed. With Planning::Assumed one is enough, if the other
  // takes the same types. Each witness (an input on which two functions differ) is confirmed in another
  // worker.
  std::vector<evidence::Comparison> compare(std::span<const CompareRequest> requests,
                                            evidence::Effort effort = evidence::Effort::Usual);

  // Writes the input as a test of each of the two functions. The answer is not cached.
  evidence::WitnessTestJob::Answer writeTests(const DifferingInput& difference,
                                              const std::array<evidence::ApiSurface, 2>& surfaces);

  // These two are for `--use-case debug`, and need analysed functions. They are not cached, since the
  // recordings change with every attempt at a fix. They throw Halted when a time or memory limit is reached.
  evidence::FixSearchResult searchForFixes(FunctionId subject, std::span<const evidence::TestCall> validCalls,
                                           std::span<const FunctionId> candidates);
  std::vector<evidence::CandidateOutcome> candidateOutcomes(FunctionId subject,
                                                            const evidence::FixCandidate& candidate,
                                                            std::span<const RecordedCall> calls);

  Solver& solver() { return solver_; }
  const Options& options() const { return options_; }
  const store::Sharing& sharing() const { return workspace_.sharing(); }
  bool usesRecordings() const { return runner_.cacheScope() == store::CacheScope::Private; }
  unsigned jobs() const { return options_.jobs; }
  const Program& program() const { return program_; }
  // The calls made so far. A cached answer counts the calls that were made to compute it.
  std::uint64_t executions() const { return executions_; }
  const Shortfall& shortfall() const { return shortfall_; }
  // Whether a worker or the solver ended without an answer. That is not cached.
  bool hasLostJobs() const { return runner_.hasLostJobs() || solver_.hasLostJobs(); }
  // Frees their memory. Later jobs start new ones.
  void stopWorkers() { runner_.stopWorkers(); }

private:
  using SolvedInputs = std::map<FunctionId, std::vector<Value>>;

  void runStudies(std::span<const FunctionId> runnable, evidence::Planning planning,
                  const SolvedInputs& solved);
  // solved_studies.cpp. Studies a function again if the solver has inputs for branches that the search
  // missed.
  void solveForUntakenBranches(std::span<const FunctionId> studied, evidence::Planning planning,
                               solver::Effort effort);
  // Runs the entry points that reach these functions, each once, and keeps the inputs that they give to inner
  // functions.
  void harvest(std::span<const FunctionId> wanted);
  std::vector<Value> harvestedFor(FunctionId function) const;
  void confirmWitnesses(std::span<const CompareRequest> requests, std::span<const Hash> keys,
                        std::span<evidence::Comparison> comparisons);
  evidence::Studied studied(FunctionId id) const { return {id, studyOf(id).model}; }
  std::array<evidence::Studied, 2> studied(const CompareRequest& request) const;

  const Program& program_;
  store::Workspace& workspace_;
  Options options_;
  FunctionKeys keys_;
  JobRunner runner_;
  Solver solver_;
  std::map<std::pair<FunctionId, evidence::Planning>, KeyedStudy> studies_;
  std::optional<std::vector<FunctionId>> entries_;
  std::map<FunctionId, std::vector<evidence::HarvestedInput>> harvests_;  // by entry point
  std::map<FunctionId, std::vector<const Value*>> harvested_;             // by the function that got them
  std::uint64_t executions_ = 0;
  Shortfall shortfall_;
};

}  // namespace saber::driver
