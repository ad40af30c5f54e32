// Turns the comparison of two functions into a verdict. They are equivalent if no difference was found in
// sufficient testing, and compatible if they differ only in caveats (evidence/caveat.h).
// They differ if there is an input with different results. Anything else is inconclusive.
#pragma once

#include <cstdint>

#include "evidence/comparison.h"
#include "evidence/study.h"
#include "evidence/sufficiency.h"

namespace saber::similarity {

// The numbers of both enums are stored: add at the end.
enum class Verdict : std::uint8_t { Equivalent, Compatible, Differs, Inconclusive };

// The inputs that one function handles, relative to another's.
enum class Domain : std::uint8_t { Same, Wider, Narrower, Overlapping };

struct Judgement {
  Verdict verdict = Verdict::Inconclusive;
  Domain domain = Domain::Same;                      // the second function's, relative to the first's
  std::optional<evidence::MissingEvidence> missing;  // set if it is inconclusive

  // The same, with the two functions in the other order.
  Judgement mirrored() const;
  bool agrees() const { return verdict == Verdict::Equivalent || verdict == Verdict::Compatible; }
};

// Whether the functions agree on most inputs, and clearly more often than chance would make them.
bool nearlyAgrees(const evidence::Comparison& comparison);

// Whether there is a proof without a bound.
bool isProved(const evidence::Comparison& comparison);

// Takes any comparison, also one with no mapping.
Judgement judge(const evidence::Comparison& comparison, const evidence::Study& first,
                const evidence::Study& second);

}  // namespace saber::similarity
