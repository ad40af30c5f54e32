// Makes the symbolic parameters of one function, or of two whose parameters are paired.
#pragma once

#include <vector>

#include "solver/encoding/run.h"

namespace saber::solver {

struct Parameters {
  std::vector<Term> values;  // the bits of each of Signature::parameters
  Term areValid;             // for example, a bool is 0 or 1
};

bool isPointer(const Parameter& parameter);

// All of these throw Refusal.
Parameters freeParameters(Terms& terms, const Subject& subject, Pointers pointers);

// Gives each pair one value. Both conditions then also say that its two types can hold that value.
void joinParameters(const Signature& first, const Signature& second, const std::vector<ParameterPair>& pairs,
                    Parameters& ofFirst, Parameters& ofSecond);

// Whether two numbers of different types have the same value. Both must be integers, or both real. All NaNs
// are equal, and the two zeros are not.
Term sameNumber(Term one, SourceType oneType, Term other, SourceType otherType);

}  // namespace saber::solver
