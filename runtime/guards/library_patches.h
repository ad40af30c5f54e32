#pragma once

namespace saber::guards {

// libstdc++.so has no probes, but it reaches the characters of strings through a few C functions. This points
// its GOT at versions of those that check and observe during a run, and keeps it from the C library's state.
void patchStandardLibrary();

}  // namespace saber::guards
