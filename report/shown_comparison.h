// Puts the comparison of two functions into words.
#pragma once

#include "report/document.h"

namespace saber::report {

// Two compared functions, in the order in which they are shown.
struct ShownPair {
  const Program& program;
  evidence::FunctionPair functions;
  std::array<std::string, 2> names;  // what sentences call them
  const evidence::Comparison& comparison;
  evidence::SideIndex first = 0;  // the side of the comparison that is shown first
};

ShownComparison showComparison(const ShownPair& pair);

// Why the verdict is inconclusive. The sides of `missing` are in the order in which they are shown.
std::string whyInconclusive(const ShownPair& pair, const evidence::MissingEvidence& missing);

}  // namespace saber::report
