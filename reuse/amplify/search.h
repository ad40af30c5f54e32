// Schedules the jobs with which `saber amplify` searches for new tests in sandboxed worker processes. First,
// exploration jobs look for call sequences that reach the requested functions, for all of them together. Then
// one job for each function searches for tests that take its branches.
#pragma once

#include <span>
#include <vector>

#include "driver/job_runner.h"

namespace saber::reuse {

struct GoalWithApi {
  evidence::BranchGoal goal;
  const evidence::ApiSurface* surface;  // the API that tests of the goal's code base can use
};

// Returns one result for each goal.
std::vector<driver::JobResult<evidence::TestSearchResult>> searchForTests(const Program& program,
                                                                          store::Workspace& workspace,
                                                                          std::span<const GoalWithApi> goals,
                                                                          const driver::Options& options);

// Replays the recorded calls of these functions. Returns the branches that they take, as the Program numbers
// them.
std::vector<std::uint32_t> branchesOfRecordedCalls(driver::JobRunner& runner,
                                                   std::vector<FunctionId> functions);

}  // namespace saber::reuse
