// Similarity and cohesion of classes.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "profiler/driver/profiler.h"
#include "similarity/result.h"

namespace saber::similarity {

// Pairwise field irrelation: the mean Jaccard distance between the sets of methods that use two fields.
// `methods` holds the fields that each uses.
double lcom(std::span<const std::string> fields, std::span<const std::vector<std::string>> methods);

// The classes that hold the methods of `clones`, each a subject and a candidate. Most similar first.
std::vector<ClassMatch> matchClasses(const Program& program, std::span<const profiler::Pair> clones);

}  // namespace saber::similarity
