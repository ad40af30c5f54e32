// The part of a result that tells of each function on its own.
#pragma once

#include "core/program.h"
#include "profiler/evidence/study.h"
#include "similarity/result.h"

namespace saber::similarity {

// A result lists the functions in the program's order.
constexpr FunctionIndex entryOf(FunctionId id) {
  return static_cast<FunctionIndex>(id);
}
constexpr FunctionId idOf(FunctionIndex index) {
  return static_cast<FunctionId>(index);
}

// The code bases and functions, before anything has run. `exclusions` is as in Settings.
Result catalog(const Program& program, std::span<const Exclusion> exclusions = {});

void addStudy(FunctionEntry& entry, const profiler::Study& study);

// Relative to the root of its code base, if it lies below it.
std::string shortFile(const Program& program, FunctionId id);

}  // namespace saber::similarity
