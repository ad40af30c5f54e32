#pragma once

namespace saber::guards {

// Turns the signals that user code raises into endings of the run.
void catchSignals();

}  // namespace saber::guards
