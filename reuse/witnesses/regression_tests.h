// Writes the tests of `saber diff --tests`. Each passes on the new revision, and checks something that the
// old one does differently.
#pragma once

#include "analysis/diff/change.h"
#include "reuse/witnesses/witness_file.h"

namespace saber::reuse {

struct RegressionTests {
  struct Untested {
    FunctionId function{};
    TestOutcome outcome;  // of the attempt that got furthest
  };
  WrittenFile file;
  std::vector<Untested> untested;  // the changed functions that have no test
};

// The new revision's files must be where the program says they are.
RegressionTests writeRegressionTests(driver::Driver& driver, Sources& sources,
                                     std::span<const diff::Change> changes, const std::filesystem::path& path,
                                     std::optional<Framework> framework);

}  // namespace saber::reuse
