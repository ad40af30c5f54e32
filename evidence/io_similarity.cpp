#include "evidence/io_similarity.h"

#include <algorithm>
#include <cmath>

namespace saber::evidence {

double profileSimilarity(double inputs, double outputs) {
  if (inputs == 0 && outputs == 0) return 0;
  const auto term = [](double jaccard) { return 1 - 3 * std::exp(jaccard); };
  return term(inputs) * term(outputs) / (term(1) * term(1));
}

double ancestralWalkFactor(std::span<const std::string> first, std::span<const std::string> second) {
  const auto common =
      std::mismatch(first.begin(), first.end(), second.begin(), second.end()).first - first.begin();
  return common == 0
             ? 0
             : static_cast<double>(common) / static_cast<double>(std::max(first.size(), second.size()));
}

}  // namespace saber::evidence
