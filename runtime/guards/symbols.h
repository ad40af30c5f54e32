#pragma once

namespace saber::guards {

// Finds the system's libraries and sets up the stand-ins, for the look-ups of linking.h.
void openLibraries();

}  // namespace saber::guards
