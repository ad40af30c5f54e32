#pragma once

#include "profiler/protocol/messages.h"
#include "profiler/protocol/understudy.h"

namespace saber::profiler {

class Context;

// Finds the candidates that agree with the subject on the inputs of the job's calls. No other input counts,
// since it might hit the subject's bug and so rule out its fix.
Audition audition(Context& context, const AuditionJob& job);

}  // namespace saber::profiler
