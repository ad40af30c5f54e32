// saber's end of one worker process.
#pragma once

#include <sys/types.h>

#include <string>
#include <variant>

#include "host/budget.h"
#include "host/descriptor.h"
#include "profiler/driver/object_files.h"
#include "profiler/evidence/testimony.h"

namespace saber::profiler {

class Worker {
public:
  // `codeBases` is the first message to each process.
  Worker(const std::string& codeBases, ObjectFiles& objects, Testimony& testimony)
      : codeBases_(codeBases), objects_(objects), testimony_(testimony) {}
  ~Worker() { stop(); }
  Worker(const Worker&) = delete;

  // Starts the process if none is running. It dies with the thread that started it, so that none is left
  // behind.
  void start();
  void stop();
  std::uint64_t memory() const { return process_ == 0 ? 0 : host::privateMemory(process_); }

  // A job that kills or hangs its process is tried once more in a new one, since an earlier job or something
  // outside may have been the cause.
  std::variant<Done, Failed> perform(const Job& job);

private:
  std::optional<std::variant<Done, Failed>> converse(const std::string& job);
  std::string supply(const Reply& need);

  const std::string& codeBases_;
  ObjectFiles& objects_;
  Testimony& testimony_;
  pid_t process_ = 0;
  bool isBriefed_ = false;
  host::Descriptor channel_;
};

}  // namespace saber::profiler
