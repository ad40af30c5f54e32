// A long-lived part of saber in a process of its own, which saber talks to over a channel.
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

class Companion {
public:
  // `arguments` start with the program's path. With a `patience`, a longer silence counts as its end.
  explicit Companion(std::vector<std::string> arguments, std::chrono::seconds patience = {})
      : arguments_(std::move(arguments)), patience_(patience) {}
  ~Companion() { stop(); }
  Companion(const Companion&) = delete;

  // Does nothing if it was started. It gets kCompanionChannel and no environment, and is deaf to Ctrl-C,
  // since saber decides what follows that.
  void start();
  void stop();
  // For a process that has stopped answering: stops it, and returns the first line that it wrote to stderr,
  // or else how it ended.
  std::string stopAndExplain();
  bool isStarted() const { return process_ != 0; }
  std::uint64_t memory() const;

  // These fail once the process is gone.
  bool send(std::string_view message);
  std::optional<std::string> receive();

private:
  std::vector<std::string> arguments_;
  std::chrono::seconds patience_;
  pid_t process_ = 0;
  Descriptor channel_;
  Descriptor errors_;
};

}  // namespace saber::host
