// Finds similar C++ classes, from the number of their methods that are clones of each other, and measures how
// cohesive a class is.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "similarity/clone.h"

namespace saber::similarity {

// Lack of cohesion of methods (LCOM), computed as pairwise field irrelation: the mean Jaccard distance
// between the sets of methods that use two fields. `methods` holds the fields that each method uses.
double lcom(std::span<const std::string> fields, std::span<const std::vector<std::string>> methods);

// The pairs of classes that own the methods in `clones`, most similar first. Each pair in `clones` is the
// function that was asked about (the subject), then its clone.
std::vector<ClassMatch> matchClasses(const Program& program, std::span<const evidence::FunctionPair> clones);

}  // namespace saber::similarity
