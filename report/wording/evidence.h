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

// Why a verdict is inconclusive. `missing` and `names` have their sides in one order, in which the function
// on side `first` of the comparison comes first.
std::string describe(const evidence::MissingEvidence& missing, const evidence::Comparison& comparison,
                     evidence::SideIndex first, const std::array<std::string, 2>& names);

// `n >= 1 && !text.empty()`, with the names that the function on this side has for its inputs.
std::string conditionText(const evidence::Condition& condition, evidence::SideIndex side);

// "proved to be the same code".
std::string proofText(const evidence::Proof& proof);
// "loops of up to 8 rounds". Empty if the proof is complete.
std::string boundText(const evidence::Proof& proof);

// `function` is the name of the one that has the caveat.
std::string caveatText(evidence::CaveatKind kind, std::string_view function, std::string_view other);

}  // namespace saber::report
