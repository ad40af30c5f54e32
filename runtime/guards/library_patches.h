// Extends the sandbox's memory checks into libstdc++.so, which is not instrumented, by patching the C
// functions that it imports (memcpy, strlen, fopen, pthread_create and others).
#pragma once

namespace saber::guards {

// libstdc++.so accesses the characters of strings through a few C functions. This points its GOT at versions
// that check and report those accesses during a run, and that lead to the models instead of to files,
// threads and the C library's state. Call it after `openLibraries`.
void patchStandardLibrary();

}  // namespace saber::guards
