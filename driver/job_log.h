// A timing log, for finding out why a run is slow. If the environment has SABER_JOB_LOG=FILE, each LoggedJob
// appends its lifetime in milliseconds and its name to that file.
#pragma once

#include <chrono>
#include <string>

namespace saber::driver {

class LoggedJob {
public:
  explicit LoggedJob(std::string name) : name_(std::move(name)) {}
  ~LoggedJob();
  LoggedJob(const LoggedJob&) = delete;

private:
  std::string name_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

}  // namespace saber::driver
