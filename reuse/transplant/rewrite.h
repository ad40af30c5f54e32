// The source-rewriting step of `saber transplant`. It copies a test of one function or class (the
// donor), with its fixture and helpers, and edits the copy so that it tests a similar function or class (the
// target). The expected values are not changed.
#pragma once

#include <map>

#include "reuse/transplant/call_rewrite.h"
#include "reuse/writing/testable_api.h"
#include "reuse/writing/user_test_file.h"

namespace saber::reuse {

struct Translation {
  // `donor` and `target` are the qualified names of two functions or of two classes.
  std::string donor;
  std::string target;
  bool isOfClasses = false;
  std::map<FunctionId, CallRewrite> rewrites;  // keyed by the donor's function
};

// Adds the rewritten test and its helpers to the file, keeping their formatting and comments. Returns the
// name of the new test. The test must have passed `checkCanBeCopied`. Throws Unsupported.
std::string addRewritten(TestFile& file, const UserTestFile& original, const Declaration& test,
                         const Translation& translation, const TestableApi& interface);

}  // namespace saber::reuse
