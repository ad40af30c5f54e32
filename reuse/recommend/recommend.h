// Implements `saber recommend`, which lists existing tests that can serve as models for testing a given
// function. Tests of functions that behave like it come first. Then come tests of functions with the same
// class, name or parameter types, chosen by six ranked rules.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/function_ref.h"
#include "driver/driver.h"
#include "reuse/recommend/test_index.h"
#include "reuse/source/known_tests.h"

namespace saber::reuse {

struct RecommendRequest {
  std::string function;   // the name of a function, which may be only declared
  std::string signature;  // an alternative to `function`, for one that does not exist yet
  std::size_t count = 0;
  bool mayRun = true;
  driver::Options options;
};

struct Recommended {
  std::string test;
  std::string target;
  int rule = 0;  // the rule that matched, from 1 to 6, or 0 for a behavioural clone
  std::string why;
  std::string file;
  std::uint32_t line = 0;
  LastRun lastRun = LastRun::Unknown;
  std::string source;                // empty if the file no longer holds it
  std::vector<std::string> context;  // its fixture and helpers
};

struct Recommendations {
  std::string subject;
  std::vector<Recommended> tests;  // best first
  std::vector<std::string> notes;
  double seconds = 0;
};

// `lastClones` gives the clones that the last `detect` found. It is called only when the index has to be
// filled.
Recommendations recommend(store::Workspace& workspace, const RecommendRequest& request,
                          FunctionRef<std::vector<IndexedClone>()> lastClones);

}  // namespace saber::reuse
