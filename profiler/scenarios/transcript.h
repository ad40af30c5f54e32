// Turns an input into a test that will pass wherever and whenever it runs.
#pragma once

#include <variant>

#include "profiler/scenarios/repertoire.h"

namespace saber::profiler {

// The test, or what completes "every input that gets there …".
std::variant<Scenario, std::string> transcribeTest(Context& context, Literals& literals, const Entry& entry,
                                                   const Value& input);

// The statements up to a last call that faults.
Scenario transcribeFinding(Context& context, Literals& literals, const Entry& entry, const Value& input);

}  // namespace saber::profiler
