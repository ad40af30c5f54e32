#include "host/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

#include "core/text.h"
#include "host/terminal.h"

namespace saber::host {

using namespace std::chrono_literals;

Progress::Progress(std::string activity, std::size_t total)
    : activity_(std::move(activity)), total_(total), onTerminal_(isCapableTerminal(STDERR_FILENO)) {}

Progress::~Progress() {
  if (shown_) std::fputs("\r\x1b[K", stderr);
}

void Progress::advance() {
  if (!onTerminal_) return;
  const std::lock_guard lock(mutex_);
  ++done_;
  const auto now = Clock::now();
  if (now - lastShown_ < 100ms) return;
  lastShown_ = now;
  shown_ = true;
  std::string line = fmt::format("{}: {} of {}", activity_, withCommas(done_), withCommas(total_));
  // An estimate from the first two seconds would be too unstable.
  if (now - started_ > 2s && done_ < total_) {
    const double left = std::chrono::duration<double>(now - started_).count() / done_ * (total_ - done_);
    line += left < 90 ? fmt::format(", about {:.0f} s left", left)
                      : fmt::format(", about {:.0f} min left", left / 60);
  }
  // A line that wrapped could not be erased.
  std::fputs(fmt::format("\r{}\x1b[K", line.substr(0, terminalWidth(STDERR_FILENO) - 1)).c_str(), stderr);
}

}  // namespace saber::host
