// The implementation of `saber record`: runs the user's test command with the recorder library preloaded, and
// collects each test's outcome and a sample of the function calls that it made.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "core/program.h"
#include "core/recording.h"

namespace saber::recording {

struct RecordRequest {
  std::string codeBase;
  std::vector<std::string> command;
  std::string directory;  // empty for the current one
  std::optional<std::chrono::milliseconds> timeLimit;
  bool showsOutput = true;  // on stderr
};

struct Recorded {
  Recording recording;
  std::vector<std::string> warnings;
};

// Failing tests that made more calls than the sample holds are run a second time, silently, to get all of
// them. Secrets are removed from the recording. Throws InputError if the command does not start, or runs none
// of the code base.
Recorded record(const Program& program, const RecordRequest& request);

}  // namespace saber::recording
