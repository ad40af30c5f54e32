// A test's body, cut into its statements.
#pragma once

#include "reuse/writing/original.h"

namespace saber::reuse {

// A statement of the body itself, not of a block in it.
struct Step {
  std::string lead;    // the blanks and comments before it
  std::string text;    // as it was written, until it is changed
  std::string actual;  // the expression that it asserts on, if it is an assertion
  bool isCall = false;
};

std::vector<Step> stepsOf(const Original& original, const Declaration& test);

}  // namespace saber::reuse
