// The evidence that agreement needs before it counts. Each function says what is lacking, or gives nothing.
#pragma once

#include <string>

#include "profiler/evidence/comparison.h"
#include "profiler/evidence/study.h"

namespace saber::profiler {

// Whatever the function is compared with.
std::string whyThin(const Study& study, const std::string& which);
// Of what the agreeing calls covered, however few they are.
std::string whyShallow(const Comparison& comparison);
// The whole bar.
std::string whyThin(const Comparison& comparison, const Study& first, const Study& second);

}  // namespace saber::profiler
