// The debug use case of `saber detect`. For each function that failing tests called, it searches for a clone
// that behaves the same in the passing tests, and checks whether the clone's outputs make the failing tests
// pass.
#pragma once

#include "analysis/result.h"
#include "core/program.h"
#include "driver/driver.h"
#include "store/recordings.h"

namespace saber::analysis::debug {

// Runs the recorded test commands again. Throws InputError, before anything runs, if no test is faulty.
Result debug(const Program& program, driver::Driver& driver, const store::Recordings& recordings,
             const Settings& settings);

}  // namespace saber::analysis::debug
