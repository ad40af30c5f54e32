// Splits the body of an existing GoogleTest test into its top-level statements, and recognises the assertions
// and calls among them. `saber amplify` changes these statements to derive new tests.
#pragma once

#include "reuse/writing/user_test_file.h"

namespace saber::reuse {

// One top-level statement. A loop or an `if`, with its whole block, is one step.
struct TestStep {
  std::string lead;    // the blanks and comments before it
  std::string text;    // the statement's source text
  std::string actual;  // the expression that it asserts on, if it is an assertion
  bool isCall = false;
};

std::vector<TestStep> stepsOf(const UserTestFile& original, const Declaration& test);

}  // namespace saber::reuse
