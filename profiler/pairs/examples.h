// Turns the last two calls of a PairRunner into an example for a report.
#pragma once

#include "evidence/example.h"
#include "profiler/pairs/pair_runner.h"

namespace saber::profiler::pairs {

evidence::Example exampleOf(const PairRunner& runner);

// An entry for a call's inputs or outputs that is shown as `name = text`.
evidence::PortValue remark(std::string name, std::string text);

}  // namespace saber::profiler::pairs
