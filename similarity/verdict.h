#pragma once

#include <cstdint>
#include <string>

#include "profiler/evidence/comparison.h"
#include "profiler/evidence/study.h"

namespace saber::similarity {

// The numbers of both enums are stored: add at the end.
enum class Verdict : std::uint8_t { Equivalent, Compatible, Differs, Inconclusive };

// The inputs that one function handles, relative to another's.
enum class Domain : std::uint8_t { Same, Wider, Narrower, Overlapping };

struct Judgement {
  Verdict verdict = Verdict::Inconclusive;
  Domain domain = Domain::Same;  // of the second function, relative to the first
  std::string reason;            // why it is inconclusive, or empty

  // The same, with the two functions in the other order.
  Judgement mirrored() const;
  bool agrees() const { return verdict == Verdict::Equivalent || verdict == Verdict::Compatible; }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & verdict & domain & reason;
  }
};

// On most inputs, and with more than one answer.
bool nearlyAgrees(const profiler::Comparison& comparison);

// Takes any comparison, also one with no mapping.
Judgement judge(const profiler::Comparison& comparison, const profiler::Study& first,
                const profiler::Study& second);

}  // namespace saber::similarity
