// The formulas for the input/output similarity of two function calls. A call's I/O profile is its set of
// input values and its set of output values.
#pragma once

#include <span>
#include <string>

namespace saber::evidence {

// The similarity Φ of two profiles, from the Jaccard coefficients of their inputs and of their outputs.
double profileSimilarity(double inputs, double outputs);

// How closely two classes are related, from 0 to 1: the depth of their closest common base, divided by the
// depth of the deeper class. Each argument lists a class's ancestry from its topmost base down.
double ancestralWalkFactor(std::span<const std::string> first, std::span<const std::string> second);

}  // namespace saber::evidence
