// Runs the variations of a test in the sandbox, against a stand-in for GoogleTest.
#pragma once

#include <set>

#include "profiler/evidence/scenario.h"
#include "reuse/amplify/mutants.h"
#include "reuse/recommend/known_tests.h"

namespace saber::reuse {

// A branch as its function's key and its own number, which mean the same in any Program.
using BranchKey = std::pair<Hash, std::uint32_t>;

struct Played {
  profiler::Playback playback;
  std::set<BranchKey> branches;
};

struct Plays {
  std::vector<Played> played;   // one for each mutant
  std::set<BranchKey> covered;  // by the tests of the file, and by recorded ones
};

struct Playbill {
  const KnownTest& known;
  const Original& original;
  const Declaration& test;
  std::vector<Mutant>& mutants;  // those that add a call are dropped if that does not compile
};

// Throws Unsupported if the test itself cannot run there.
Plays playMutants(Sources& sources, store::Workspace& workspace, const KnownTests& tests,
                  const Playbill& bill, unsigned jobs);

}  // namespace saber::reuse
