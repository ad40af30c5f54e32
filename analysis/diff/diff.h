// Says which functions behave differently in two revisions of a project. docs/diff.md has the rules.
#pragma once

#include <span>
#include <vector>

#include "analysis/diff/changed_lines.h"
#include "analysis/settings.h"
#include "driver/driver.h"

namespace saber::diff {

struct Sources {
  TextOfRevision textOf;
  LineTableOf lineTableOf;
  std::span<const analysis::Exclusion> exclusions;  // for each function
};

struct Result {
  std::vector<Change> changes;  // by status, and then in order of file and line
  std::size_t leftOut = 0;      // edited functions that are out of scope
};

// The driver's program must hold the old code base and then the new one, and its options must say that it
// compares revisions.
Result findChanges(driver::Driver& driver, const Sources& sources);

}  // namespace saber::diff
