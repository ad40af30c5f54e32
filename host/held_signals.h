// Holds back Ctrl-C, SIGTERM and SIGHUP, so that a process can clean up before it ends. The commands that it
// runs meanwhile are not interrupted either. There must be no other thread.
#pragma once

#include <chrono>
#include <csignal>

namespace saber::host {

class HeldSignals {
public:
  HeldSignals();
  ~HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;

  // Sleeps for that long. Returns false as soon as one of the signals has come, and consumes it.
  bool sleep(std::chrono::milliseconds time) const;

private:
  sigset_t held_{};
  sigset_t before_{};
};

}  // namespace saber::host
