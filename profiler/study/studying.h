#pragma once

#include <cstdint>

#include "profiler/evidence/study.h"
#include "profiler/execution/context.h"

namespace saber::profiler {

// Learns how to call the function, generates its tests, and takes all the evidence that needs no partner.
Study study(Context& context, FunctionId function, std::uint64_t seed);

}  // namespace saber::profiler
