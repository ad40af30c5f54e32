#pragma once

#include <string>
#include <string_view>

#include "core/image.h"
#include "core/program.h"

namespace saber::recording {

// The recorder's plan for the functions of one code base. See runtime/recorder/plan.h.
std::string makePlan(const Program& program, std::string_view codeBase);

// Whether it is a test, or helps one to assert.
bool isTestCode(const Function& function);

// What images call a global.
Symbol symbolOf(const Program& program, GlobalId global);

}  // namespace saber::recording
