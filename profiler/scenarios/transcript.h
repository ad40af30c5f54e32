// Turns a script into a test that will pass wherever and whenever it runs.
#pragma once

#include <variant>

#include "profiler/scenarios/stage.h"

namespace saber::profiler {

// The test, or what completes "every input that gets there …".
std::variant<Scenario, std::string> transcribeTest(Stage& stage, const Script& script);

// The statements up to a last call that faults.
Scenario transcribeFinding(Stage& stage, const Script& script);

}  // namespace saber::profiler
