// The similarity of two I/O profiles.
#pragma once

#include <span>
#include <string>

namespace saber::profiler {

// Φ, from the Jaccard coefficients of the inputs and of the outputs.
double profileSimilarity(double inputs, double outputs);

// The depth of the closest common base over that of the deeper class. Each chain starts below an imagined
// root.
double ancestralWalkFactor(std::span<const std::string> first, std::span<const std::string> second);

}  // namespace saber::profiler
