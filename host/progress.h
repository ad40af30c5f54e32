#pragma once

#include <chrono>
#include <cstddef>
#include <mutex>
#include <string>

namespace saber::host {

// One line on stderr that shows a phase of long work and is erased at its end. Silent unless stderr is a
// terminal.
class Progress {
public:
  Progress(std::string activity, std::size_t total);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  // Safe to call from several threads.
  void advance();

private:
  using Clock = std::chrono::steady_clock;

  std::string activity_;
  std::size_t total_;
  std::size_t done_ = 0;
  bool onTerminal_;
  bool shown_ = false;
  Clock::time_point started_ = Clock::now();
  Clock::time_point lastShown_ = started_;
  std::mutex mutex_;
};

}  // namespace saber::host
