// Compiles the variations (slightly changed copies) of a unit test, runs them in sandboxed worker processes,
// and collects the output and the branch coverage of each. The real GoogleTest cannot run in a worker, so
// they are compiled against the small replacement in fake_gtest.h.
#pragma once

#include <set>

#include "evidence/test_generation.h"
#include "reuse/amplify/variations.h"
#include "reuse/source/known_tests.h"

namespace saber::reuse {

// Identifies a branch by its function's key and its index in that function. Both are the same in every
// Program.
using BranchKey = std::pair<Hash, std::uint32_t>;

struct VariationResult {
  evidence::TestOutput output;
  std::set<BranchKey> branches;
};

struct BatchResult {
  std::vector<VariationResult> results;  // one for each variation
  std::set<BranchKey> covered;  // the branches that the file's tests and the recorded tests already take
};

struct VariationBatch {
  const KnownTest& known;
  const UserTestFile& original;
  const Declaration& test;
  std::vector<Variation>& variations;  // those that add a call are dropped if that does not compile
};

// Throws Unsupported if the unchanged test cannot run in a worker.
BatchResult runVariations(Sources& sources, store::Workspace& workspace, const KnownTests& tests,
                          const VariationBatch& batch, unsigned jobs);

}  // namespace saber::reuse
