// For `--use-case debug`: runs a suspect function (the subject) and a possible replacement for it on the
// inputs that were recorded in failing tests, and reports for each call whether and how the two differ.
#pragma once

#include <vector>

#include "evidence/fix_search.h"
#include "evidence/messages.h"
#include "profiler/execution/context.h"

namespace saber::profiler::debugging {

// Returns one outcome for each of the job's calls.
std::vector<evidence::CandidateOutcome> candidateOutcomes(execution::Context& context,
                                                          const evidence::CandidateOutcomesJob& job);

}  // namespace saber::profiler::debugging
