// A separate stack for the local arrays of sandboxed user code, with inaccessible margins around each, so
// that overflows are detected. Instrumented code uses it through runtime/abi.h; this header only resets it
// after a run.
#pragma once

namespace saber::guards {

void releaseAllLocals();

}  // namespace saber::guards
