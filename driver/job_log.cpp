#include "driver/job_log.h"

#include <cstdio>
#include <cstdlib>

namespace saber::driver {

LoggedJob::~LoggedJob() {
  static std::FILE* const log = [] {
    const char* path = std::getenv("SABER_JOB_LOG");
    return path != nullptr ? std::fopen(path, "ae") : nullptr;
  }();
  if (log == nullptr) return;
  const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - started_;
  std::fprintf(log, "%.1f\t%s\n", taken.count(), name_.c_str());
  std::fflush(log);
}

}  // namespace saber::driver
