// Runs the user's test command with the recorder (the library that logs function calls) preloaded into its
// programs, and reads the logs that it writes.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "core/recording.h"
#include "driver/recording/logs.h"
#include "host/files.h"
#include "host/process.h"
#include "runtime/recorder/exchange.h"

namespace saber::recording {

// Only the run that the user asked for may change the user's files.
enum class FileChanges : std::uint8_t { Discarded, Kept };

class WatchedRun {
public:
  // Fills in the options' directory and secrets. Throws Unsupported if changes to files are to be discarded
  // and the system cannot do that.
  WatchedRun(const TestCommand& command, std::string_view plan, recorder::RecorderOptions options,
             host::Output output, std::optional<std::chrono::milliseconds> timeLimit,
             FileChanges changes = FileChanges::Discarded);

  const host::Finished& finished() const { return finished_; }
  // The logged calls can be read only while this object lives, since it owns the files.
  Logs& logs() { return logs_; }

private:
  host::ScratchFolder folder_;
  host::Finished finished_;
  Logs logs_;
};

// Runs the command silently, and only these tests as far as their framework allows. If that misses one of
// them, as when a script picks a shard, the command is run once more as it was recorded.
std::unique_ptr<WatchedRun> runAgain(const TestCommand& command, std::span<const RecordedTest> tests,
                                     std::string_view plan, const recorder::RecorderOptions& options,
                                     std::chrono::milliseconds timeLimit);

// The time limit for running a command again. It is generous, since the machine may be busier than it was.
std::chrono::milliseconds rerunLimit(const TestCommand& command);

}  // namespace saber::recording
