// Finds the state that a function depends on and changes besides its arguments, by watching its tests.
#pragma once

#include <span>
#include <string>

#include "profiler/execution/subject.h"

namespace saber::profiler {

struct StateUse {
  Plan plan;           // the subject's, with the globals and standard input that the inputs led to
  bool grew = false;   // so the plan's inputs have more slots
  std::string unseen;  // an output that cannot be read, and so can have no partner; or empty
};

StateUse learnState(Subject& subject, std::span<const Input> inputs);

}  // namespace saber::profiler
