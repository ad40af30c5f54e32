// Puts questions to saber-solver (solver/protocol.h), and caches its answers. Each question gets a process of
// its own, so its answer does not depend on the others, and a crash or an overrun loses only that answer.
#pragma once

#include <atomic>
#include <mutex>
#include <span>

#include "driver/function_keys.h"
#include "driver/job_runner.h"
#include "driver/solver_units.h"
#include "host/files.h"
#include "solver/protocol.h"

namespace saber::driver {

struct PairQuestion {
  evidence::FunctionPair pair{};
  std::vector<solver::ParameterPair> parameters;
  solver::Effort effort{};
};

struct BranchQuestion {
  FunctionId function{};
  std::vector<std::uint32_t> branches;  // among the function's own
  solver::Effort effort{};
};

// Where the solver fails, or a limit of the run has been reached, the answer says that nothing is known.
class Solver {
public:
  Solver(const Program& program, const FunctionKeys& keys, store::Workspace& workspace,
         const Options& options, store::CacheScope cacheScope)
      : program_(program),
        keys_(keys),
        workspace_(workspace),
        jobs_(options.jobs),
        budget_(options.budget),
        cacheScope_(cacheScope) {}

  std::vector<solver::Equivalence> compare(std::span<const PairQuestion> questions);
  // Each answer has one item for each branch of its question.
  std::vector<std::vector<solver::BranchAnswer>> reach(std::span<const BranchQuestion> questions);

  bool hasLostJobs() const { return hasLostJobs_; }

private:
  // Covers the code that the function reaches, and its types. An edit elsewhere in its file keeps the
  // answers.
  Hash keyOf(FunctionId function) const;
  // Returns the cached answer, or else that of `solve`, which it caches. Nothing means that the solver
  // failed.
  std::optional<std::string> cachedOr(Hash key, FunctionRef<std::optional<std::string>()> solve);
  // The names of the units' files in the scratch folder.
  solver::ModulePaths namesOf(const Units& units) const;
  void writeFilesOf(const Units& units);
  // Returns the encoded answer. `subject` is for the job log.
  std::optional<std::string> ask(const solver::Request& request, std::span<const Units> units,
                                 const std::string& subject);
  void forEachQuestion(std::size_t count, FunctionRef<void(std::size_t)> work) const;

  const Program& program_;
  const FunctionKeys& keys_;
  store::Workspace& workspace_;
  unsigned jobs_;
  host::Budget budget_;
  store::CacheScope cacheScope_;
  std::mutex writing_;
  std::atomic<bool> hasLostJobs_ = false;
  std::optional<host::ScratchFolder> folder_;  // made when it is first needed
};

// The models, as inputs that a job can carry (evidence/named_input.h).
void appendInputs(std::span<const solver::Model> models, std::vector<Value>& inputs);

}  // namespace saber::driver
