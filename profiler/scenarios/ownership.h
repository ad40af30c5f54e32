// Finds out, by trying, how a test can free each of its objects just once.
#pragma once

#include <variant>

#include "profiler/scenarios/performance.h"

namespace saber::profiler {

// If every way that was tried faults or leaks, what completes "each input that got there …".
std::variant<Hindsight, std::string> learnToCleanUp(Stage& stage, const Script& script);

}  // namespace saber::profiler
