// Keeps a crash of the user's code from killing the worker process, by handling SIGSEGV, SIGFPE, SIGSYS and
// the like.
#pragma once

namespace saber::guards {

// Installs handlers that end the current run with the matching Ending when user code raises a signal.
void catchSignals();

}  // namespace saber::guards
