// With SABER_JOB_LOG=FILE, each job appends its milliseconds and its name to that file: the first step in
// finding out why a run is slow.
#pragma once

#include <chrono>
#include <string>

namespace saber::profiler {

class LoggedJob {
public:
  explicit LoggedJob(std::string name) : name_(std::move(name)) {}
  ~LoggedJob();
  LoggedJob(const LoggedJob&) = delete;

private:
  std::string name_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

}  // namespace saber::profiler
