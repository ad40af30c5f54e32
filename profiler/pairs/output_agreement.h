// Decides whether an output value of one function equals an output value of another. It allows for different
// types, for floating-point rounding, and for the order of items in unordered containers.
#pragma once

#include "evidence/comparison.h"
#include "profiler/study/prepared_function.h"

namespace saber::profiler::pairs {

// Whether the two outputs have types and views that can be compared at all.
bool areComparable(const conversion::OutputPort& first, const conversion::OutputPort& second);

// How closely two values agree, the closest first.
enum class Match : std::uint8_t {
  Exact,
  UpToTerminator,
  Rounded,    // the difference is tiny beside the results
  Cancelled,  // it is tiny only beside the inputs, as when the terms of a sum cancel
  None,
};

class OutputAgreement {
public:
  OutputAgreement(const conversion::OutputPort& first, const conversion::OutputPort& second);

  // `input` is the input of either call. It sets the tolerance, since rounding errors grow with the inputs.
  Match match(const Value& first, const Value& second, const execution::Input& input,
              evidence::Likeness likeness = evidence::Likeness::None) const;
  bool operator()(const Value& first, const Value& second, const execution::Input& input) const {
    return match(first, second, input) != Match::None;
  }
  bool hasReals() const { return realBits_ != 0; }

private:
  Match matchNumbers(const Value& first, const Value& second, const execution::Input& input) const;

  bool ignoresOrder_ = false;
  bool holdsCStrings_ = false;
  std::uint8_t realBits_ = 0;  // the width of the least precise real in either output; 0 if there is none
};

}  // namespace saber::profiler::pairs
