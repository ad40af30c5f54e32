// Starts and owns a long-lived helper process of saber, such as the worker that runs the user's functions or
// the `saber-ir` compile server, and exchanges messages with it over a socket (see channel.h).
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/descriptor.h"

namespace saber::host {

class HelperProcess {
public:
  // `arguments` start with the program's path. If `replyTimeout` is not zero, `receive` fails when the
  // process sends nothing for that long.
  explicit HelperProcess(std::vector<std::string> arguments, std::chrono::seconds replyTimeout = {})
      : arguments_(std::move(arguments)), replyTimeout_(replyTimeout) {}
  ~HelperProcess() { stop(); }
  HelperProcess(const HelperProcess&) = delete;

  // Does nothing if the process is already started. The process gets its socket as kHelperChannel, and an
  // empty environment. SIGINT is blocked in it, because saber decides what happens after Ctrl-C.
  void start();
  void stop();
  // Stops a process that no longer answers. Returns the first line that it wrote to stderr or, if it wrote
  // nothing, a description of how it ended.
  std::string stopAndExplain();
  bool isStarted() const { return process_ != 0; }
  std::uint64_t memory() const;

  // Both fail once the process has ended.
  bool send(std::string_view message);
  std::optional<std::string> receive();

private:
  std::vector<std::string> arguments_;
  std::chrono::seconds replyTimeout_;
  pid_t process_ = 0;
  Descriptor channel_;
  Descriptor errors_;
};

}  // namespace saber::host
