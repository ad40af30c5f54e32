// Runs an external command, such as a compiler, a build or a test, and waits for it. It can capture the
// output, add environment variables and enforce a time limit.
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
  ToStderr,   // both streams go to stderr, so that saber's stdout holds only results
  Inherited,  // stdin is inherited too; in the other modes it holds `input`
};

// Whether a command may start further processes, which must then be ended with it.
enum class Descendants : std::uint8_t { Possible, None };

struct Command {
  std::vector<std::string> arguments;  // the first is looked up on PATH; no shell is involved
  std::filesystem::path directory;     // empty for the current one
  std::vector<std::pair<std::string, std::string>> environment;  // added to saber's own
  Output output = Output::Captured;
  std::string input;
  // With a limit, the command gets its own process group, and all its processes are killed when the time is
  // up.
  std::optional<std::chrono::milliseconds> timeLimit;
  Descendants descendants = Descendants::Possible;
};

// The exit status that a shell reports for a command that it cannot start.
inline constexpr int kCannotRun = 127;

struct Finished {
  // As a shell reports it: 128 + the number of a fatal signal, or kCannotRun with the reason in `errors`.
  int status = 0;
  bool timedOut = false;
  std::string output;
  std::string errors;

  bool succeeded() const { return status == 0; }
};

// Returns the whole environment that `run` gives the command, as NAME=VALUE strings.
std::vector<std::string> environmentOf(const Command& command);

// Safe to call from several threads.
Finished run(const Command& command);

// Returns a null-terminated array of pointers into `strings`, as exec takes it.
std::vector<char*> pointersTo(const std::vector<std::string>& strings);

}  // namespace saber::host
