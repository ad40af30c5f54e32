#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace saber::host {

enum class Output : std::uint8_t {
  Captured,
  ToStderr,   // both streams, so that saber's stdout holds only results
  Inherited,  // and stdin too; otherwise stdin holds `input`
};

struct Command {
  std::vector<std::string> arguments;  // the first is looked up on PATH; no shell is involved
  std::filesystem::path directory;     // empty for the current one
  std::vector<std::pair<std::string, std::string>> environment;  // added to saber's own
  Output output = Output::Captured;
  std::string input;
  // With a limit the command gets a process group of its own, and all of it is killed.
  std::optional<std::chrono::milliseconds> timeLimit;
};

struct Finished {
  int status =
      0;  // as a shell gives it: 128 + the signal, or 127 with the reason in `errors` if it did not start
  bool timedOut = false;
  std::string output;
  std::string errors;

  bool succeeded() const { return status == 0; }
};

// All the variables that `run` gives the command, as NAME=VALUE.
std::vector<std::string> environmentOf(const Command& command);

// Safe to call from several threads.
Finished run(const Command& command);

}  // namespace saber::host
