#include "host/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "host/cpu_quota.h"

namespace saber::host {

unsigned coreCount() {
  static const std::optional<unsigned> kQuota = cpuQuota();
  cpu_set_t cores;
  const unsigned count =
      ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? std::max(1, CPU_COUNT(&cores)) : 1;
  return std::min(count, kQuota.value_or(count));
}

void forEach(std::size_t count, unsigned jobs, FunctionRef<void(std::size_t item, unsigned lane)> work) {
  std::atomic<std::size_t> next = 0;
  std::exception_ptr failure;
  std::once_flag failed;
  const auto drain = [&](unsigned lane) {
    try {
      for (std::size_t item = next++; item < count; item = next++) work(item, lane);
    } catch (...) {
      next = count;
      std::call_once(failed, [&] { failure = std::current_exception(); });
    }
  };
  {
    std::vector<std::jthread> threads;
    for (unsigned lane = 1; lane < std::min<std::size_t>(jobs, count); ++lane)
      threads.emplace_back(drain, lane);
    drain(0);
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace saber::host
