// Makes the plan for the recorder, the library that captures function calls while the user's tests run. The
// plan is a set of tables that say which functions to record, and how to copy their arguments and globals.
#pragma once

#include <string>
#include <string_view>

#include "core/image.h"
#include "core/program.h"

namespace saber::recording {

// The recorder's plan for the functions of one code base. See runtime/recorder/plan.h.
std::string makePlan(const Program& program, std::string_view codeBase);

// Whether the function is a test or an assertion helper, which shows in its use of a test framework.
bool isTestCode(const Function& function);

// The name of a global in recorded memory images.
Symbol symbolOf(const Program& program, GlobalId global);

}  // namespace saber::recording
