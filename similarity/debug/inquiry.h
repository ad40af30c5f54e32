// All that the debug use case finds out about one subject.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "profiler/protocol/understudy.h"
#include "similarity/debug/docket.h"
#include "similarity/use_cases.h"

namespace saber::similarity {

// A clone, with how it did on each of the faulty calls.
struct Lead {
  Clone clone;  // at best it `Differs`: whether its fix is complete depends on the other subjects
  std::vector<profiler::Turn> turns;
  std::set<Hash> fixed;
};

struct Inquiry {
  Suspect suspect;  // without `calls` and `lackedProperties`, which depend on the clones that are listed
  std::map<Hash, JudgedTest> tests;
  std::vector<RecordedCall> faultyCalls;
  std::vector<Lead> leads;
  std::optional<host::Halt> halt;  // what stopped it before all its clones were tried
};

// Of a function that a faulty test called, whether or not it was analysed.
Inquiry inquire(const Query& query, profiler::Profiler& profiler, const store::Recordings& recordings,
                const Docket& docket, FunctionId subject);

}  // namespace saber::similarity
