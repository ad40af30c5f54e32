// Runs the user's tests, and gathers their calls.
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

// Failing tests with more calls than the sample holds are run a second time, silently, for all of them.
// The recording holds no secret.
// Throws InputError if the command does not start, or runs none of the code base.
Recorded record(const Program& program, const RecordRequest& request);

}  // namespace saber::recording
