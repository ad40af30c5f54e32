// Prepares the table that decides what a library symbol resolves to in sandboxed user code: a model of the
// function, the real function, or an address that ends the run. The look-ups are declared in linking.h.
#pragma once

namespace saber::guards {

// Opens the system's C and C++ libraries and registers the models. Call it once, before any look-up.
void openLibraries();

}  // namespace saber::guards
