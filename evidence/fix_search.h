// The results of the jobs behind `--use-case debug`, which looks for a correct replacement for a buggy
// function (the subject). A fix candidate is another function that agrees with the subject on the calls of
// its passing tests, and so might make the failing tests pass if it were used instead.
#pragma once

#include <vector>

#include "evidence/comparison.h"
#include "evidence/replacement_output.h"

namespace saber::evidence {

// A few tests may fit several mappings of inputs and outputs, so one function can give several candidates.
struct FixCandidate {
  FunctionId function{};
  Comparison comparison;  // on the inputs of the passing tests, with the subject first
  SABER_SERIALIZE(function, comparison)
};

struct FixSearchResult {
  std::uint32_t validInputs = 0;  // distinct inputs on which the subject behaved as it had in its tests
  std::vector<FixCandidate> candidates;
  std::uint64_t calls = 0;
  SABER_SERIALIZE(validInputs, candidates, calls)
};

// How a candidate did on the input of one recorded call of the subject.
struct CandidateOutcome {
  enum class Kind : std::uint8_t {
    Unknown,  // the subject's own call cannot be reproduced
    Same,
    Differs,   // it completes, with other outputs than the subject
    Fails,     // it faults or rejects the input, and the subject does not do the same
    Declines,  // the input does not convert, or the call gives no evidence
  };
  Kind kind = Kind::Unknown;
  Example example;  // the subject's call, then the candidate's
  // For Kind::Differs: the candidate's outputs, converted so that they can overwrite the subject's, or the
  // reason why that is impossible.
  std::vector<Output> outputs;
  Reason whyNoOutputs;
  SABER_SERIALIZE(kind, example, outputs, whyNoOutputs)
};

}  // namespace saber::evidence
