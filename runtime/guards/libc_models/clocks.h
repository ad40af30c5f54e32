// Lets the models that sleep or wait move the simulated clock forward, so that a loop which waits for a
// deadline ends.
#pragma once

#include <ctime>

namespace saber::guards {

void advanceClockTo(const timespec& deadline);

}  // namespace saber::guards
