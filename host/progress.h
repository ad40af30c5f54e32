// A progress indicator for long work: one line on stderr, such as "Indexing: 12 of 80, about 30 s left".
#pragma once

#include <chrono>
#include <cstddef>
#include <mutex>
#include <string>

namespace saber::host {

// Shows one phase of the work, and erases the line on destruction. It prints nothing unless stderr is a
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
