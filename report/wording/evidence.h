// Turns the data from comparing two functions into the text that users read: the names of inputs and outputs
// (ports), example calls, and the reason why a verdict is inconclusive.
#pragma once

#include <string>
#include <string_view>

#include "core/program.h"
#include "evidence/sufficiency.h"

namespace saber::report {

// What every format says about a witness that is assumed.
inline constexpr std::string_view kAssumedWitnessNote =
    "This difference needs a state that saber filled in and did not see the program make.";

// `p.name`, or "the number in stdout".
std::string nameOf(const evidence::Port& port);
std::vector<std::string> namesOf(std::span<const evidence::Port> ports);
// The outputs that have no counterpart in the other function, including one that cannot be read.
std::vector<std::string> unmatchedOutputsOf(const evidence::Side& side);

// `text = "a", n = 2`.
std::string inputText(const evidence::CallRecord& call);
// `3`, `result = 3, values = {1, 2}` or "reads out of bounds".
std::string outputText(const evidence::CallRecord& call);

// `clamp(low, high, raw)`: a call of `function`, written with the names of the other function's inputs.
std::string callText(const Program& program, FunctionId function, const evidence::Substitution& substitution);

// Why a verdict is inconclusive. `missing` has its sides in the order of the sentence, and the function that
// is called "the first" there is on side `first` of the comparison.
std::string describe(const evidence::MissingEvidence& missing, const evidence::Comparison& comparison,
                     evidence::SideIndex first);

// `function` is the name of the one that has the caveat.
std::string caveatText(evidence::CaveatKind kind, std::string_view function, std::string_view other);

}  // namespace saber::report
