// Finds out which of a unit's types, variables and functions a test can use, and which header the test must
// include for each. Clang reads the headers, so macros and `#if` have the same effect as in the real build.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "reuse/source/sources.h"

namespace saber::reuse {

struct DeclaredName {
  Header header;
  bool isComplete = false;    // it is a type, and the header has its definition
  bool isDeprecated = false;  // every overload in the header is deprecated
};

// The keys are qualified names without template arguments. Private and protected names are absent.
using DeclaredNames = std::map<std::string, DeclaredName>;

// Parses up to `jobs` units at once. The workspace caches the result for a unit until one of its files
// changes.
std::map<UnitId, DeclaredNames> readDeclaredNames(Sources& sources, const std::vector<UnitId>& units,
                                                  unsigned jobs);

}  // namespace saber::reuse
