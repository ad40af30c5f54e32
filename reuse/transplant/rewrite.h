// Rewrites a donor's test, with its fixture and helpers, so that it tests the target.
#pragma once

#include <map>

#include "reuse/transplant/route.h"
#include "reuse/writing/interface.h"
#include "reuse/writing/original.h"

namespace saber::reuse {

struct Translation {
  std::string donor;  // the qualified names of two functions, or of two classes
  std::string target;
  bool isOfClasses = false;
  std::map<FunctionId, Route> routes;  // by the donor's function
};

// Adds them to the file, with their layout and comments, and gives the new test's name. Throws Unsupported.
std::string addRewritten(TestFile& file, const Original& original, const Declaration& test,
                         const Translation& translation, const Interface& interface);

}  // namespace saber::reuse
