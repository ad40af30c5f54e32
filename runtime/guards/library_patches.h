// Extends the sandbox's memory checks into libstdc++.so, which is not instrumented, by patching the C
// functions that it imports (memcpy, strlen, abort, getenv and others).
#pragma once

namespace saber::guards {

// libstdc++.so accesses the characters of strings through a few C functions. This points its GOT at versions
// that check and report those accesses during a run, and that keep it away from the C library's state.
void patchStandardLibrary();

}  // namespace saber::guards
