// Runs a test command with the recorder loaded into its programs.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "core/recording.h"
#include "host/files.h"
#include "host/process.h"
#include "profiler/recording/logs.h"
#include "runtime/recorder/exchange.h"

namespace saber::recording {

// Only the run that the user asked for may change the user's files.
enum class FileChanges : std::uint8_t { Discarded, Kept };

class WatchedRun {
public:
  // Fills in the orders' directory and secrets. Throws Unsupported if the system cannot keep changes from the
  // user's files.
  WatchedRun(const TestCommand& command, std::string_view plan, recorder::Orders orders, host::Output output,
             std::optional<std::chrono::milliseconds> timeLimit,
             FileChanges changes = FileChanges::Discarded);

  const host::Finished& finished() const { return finished_; }
  // Its calls can be read while this object lives.
  Logs& logs() { return logs_; }

private:
  host::ScratchFolder folder_;
  host::Finished finished_;
  Logs logs_;
};

// Runs the command silently, and only these tests as far as their framework allows. If that misses one of
// them, as when a script picks a shard, the command is run once more as it was recorded.
std::unique_ptr<WatchedRun> runAgain(const TestCommand& command, std::span<const RecordedTest> tests,
                                     std::string_view plan, const recorder::Orders& orders,
                                     std::chrono::milliseconds timeLimit);

// For running a command again: generous, since the machine may be busier than it was.
std::chrono::milliseconds rerunLimit(const TestCommand& command);

}  // namespace saber::recording
