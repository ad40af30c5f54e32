// Whether an output of one function means the same as an output of another.
#pragma once

#include "profiler/evidence/comparison.h"
#include "profiler/study/specimen.h"

namespace saber::profiler {

bool canBeJoined(const OutputPort& first, const OutputPort& second);

class OutputAgreement {
public:
  OutputAgreement(const OutputPort& first, const OutputPort& second);

  // `input` is that of either call: rounding errors grow with the numbers that went in.
  bool operator()(const Value& first, const Value& second, const Input& input,
                  Likeness likeness = Likeness::None) const;

private:
  bool ignoresOrder_ = false;
  std::uint8_t realBits_ = 0;  // of the least precise real on either side; 0 if there is none
};

}  // namespace saber::profiler
