// Controls one worker, the sandboxed child process that runs the user's functions. It starts the process,
// sends it jobs, answers its requests for machine code and recorded calls, and restarts it if it crashes or
// hangs.
#pragma once

#include <string>
#include <variant>

#include "driver/object_files.h"
#include "evidence/recording_source.h"
#include "host/helper_process.h"

namespace saber::driver {

// The encoded messages that each new process gets first, in this order.
struct StartUpMessages {
  std::string codeBases;
  std::string hints;  // an evidence::InputHints
};

class Worker {
public:
  Worker(const StartUpMessages& startUp, ObjectFiles& objects, evidence::RecordingSource& recordings);

  // Starts the process if none is running. It dies with the thread that started it, so that none is left
  // behind.
  void start() { process_.start(); }
  void stop();
  std::uint64_t memory() const { return process_.memory(); }

  // A job that kills or hangs its process is tried once more in a new one, since an earlier job or something
  // outside may have been the cause. Throws InputError, with the cause, if the new one cannot start.
  std::variant<evidence::Done, evidence::Failed> perform(const evidence::Job& job);
  const FuelByFile& fuelOfLastJob() const { return lastFuel_; }

private:
  // Sends the start-up messages to a new process. False if the process does not report that it is ready.
  bool initialise();
  std::optional<std::variant<evidence::Done, evidence::Failed>> runJob(const std::string& job);
  std::string answerTo(const evidence::Reply& need);

  const StartUpMessages& startUp_;
  ObjectFiles& objects_;
  evidence::RecordingSource& recordings_;
  host::HelperProcess process_;
  bool isReady_ = false;
  FuelByFile lastFuel_;
};

}  // namespace saber::driver
