// Existing tests of functions that are like a given one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/function_ref.h"
#include "profiler/driver/profiler.h"
#include "reuse/recommend/known_tests.h"
#include "similarity/result.h"

namespace saber::reuse {

struct RecommendRequest {
  std::string function;   // defined or only declared
  std::string signature;  // instead of `function`
  std::size_t count = 0;
  bool mayRun = true;
  profiler::Options options;
};

struct Recommended {
  std::string test;
  std::string target;
  int rule = 0;  // from 1 to 6, or 0 for a behavioural clone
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

// `lastResult` gives that of `detect`. It is asked only when the index has to be filled.
Recommendations recommend(store::Workspace& workspace, const RecommendRequest& request,
                          FunctionRef<std::optional<similarity::Result>()> lastResult);

}  // namespace saber::reuse
