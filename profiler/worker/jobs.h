#pragma once

#include <string>

#include "profiler/execution/context.h"
#include "profiler/protocol/messages.h"

namespace saber::profiler {

// Gives the job's answer, encoded.
std::string perform(Context& context, const Job& job);

}  // namespace saber::profiler
