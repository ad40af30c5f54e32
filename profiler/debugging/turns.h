#pragma once

#include <vector>

#include "profiler/protocol/messages.h"
#include "profiler/protocol/understudy.h"

namespace saber::profiler {

class Context;

// Runs the subject and its understudy on the input of each call.
std::vector<Turn> takeTurns(Context& context, const TurnsJob& job);

}  // namespace saber::profiler
