// For `--use-case debug`: searches for functions that could replace a suspect function (the subject), because
// they agree with it on the calls that its passing tests made.
#pragma once

#include "evidence/fix_search.h"
#include "evidence/messages.h"
#include "profiler/execution/context.h"

namespace saber::profiler::debugging {

// Finds the candidates that agree with the subject on the inputs of the job's calls. No other input counts,
// since it might hit the subject's bug and so rule out its fix.
evidence::FixSearchResult fixSearch(execution::Context& context, const evidence::FixSearchJob& job);

}  // namespace saber::profiler::debugging
