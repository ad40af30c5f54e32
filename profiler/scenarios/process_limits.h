#pragma once

namespace saber::profiler {

// Lets the code that is loaded from now on ask for the limits of its process, as much set-up code does.
void provideLimits();

}  // namespace saber::profiler
