// saber's end of one worker process.
#pragma once

#include <string>
#include <variant>

#include "host/companion.h"
#include "profiler/driver/object_files.h"
#include "profiler/evidence/testimony.h"

namespace saber::profiler {

class Worker {
public:
  // `codeBases` is the first message to each process.
  Worker(const std::string& codeBases, ObjectFiles& objects, Testimony& testimony);

  // Starts the process if none is running. It dies with the thread that started it, so that none is left
  // behind.
  void start() { process_.start(); }
  void stop();
  std::uint64_t memory() const { return process_.memory(); }

  // A job that kills or hangs its process is tried once more in a new one, since an earlier job or something
  // outside may have been the cause. Throws InputError, with the cause, if the new one cannot start.
  std::variant<Done, Failed> perform(const Job& job);

private:
  // Gives a new process the code bases. False if it does not get ready.
  bool brief();
  std::optional<std::variant<Done, Failed>> converse(const std::string& job);
  std::string supply(const Reply& need);

  const std::string& codeBases_;
  ObjectFiles& objects_;
  Testimony& testimony_;
  host::Companion process_;
  bool isBriefed_ = false;
};

}  // namespace saber::profiler
