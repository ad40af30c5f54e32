#include "host/budget.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <fstream>
#include <string>

namespace saber::host {
namespace {

std::atomic<bool> interrupted = false;

}  // namespace

Budget Budget::part(double share) const {
  if (!deadline) return *this;
  const Clock::time_point now = Clock::now();
  return {now + std::chrono::duration_cast<Clock::duration>((*deadline - now) * share), memory};
}

void deferInterrupt() {
  struct sigaction action{};
  action.sa_handler = [](int) { interrupted = true; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  ::sigaction(SIGINT, &action, nullptr);
}

bool wasInterrupted() {
  return interrupted;
}

std::uint64_t privateMemory(pid_t process) {
  std::uint64_t mapped = 0;
  std::uint64_t resident = 0;
  std::uint64_t shared = 0;
  std::ifstream("/proc/" + std::to_string(process) + "/statm") >> mapped >> resident >> shared;
  return (resident - shared) * ::sysconf(_SC_PAGESIZE);
}

}  // namespace saber::host
