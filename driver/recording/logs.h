// Reads the log files that the recorder wrote while the user's tests ran: which tests ran, how they ended,
// and which function calls they made. The calls' data stays in the files until a sample of them is chosen.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <vector>

#include "core/recording.h"

namespace saber::recording {

struct LoggedCall {
  struct Extent {
    std::uint64_t offset = 0;
    std::uint32_t size = 0;
  };

  const std::filesystem::path* file = nullptr;
  Hash function = 0;
  std::uint64_t ordinal = 0;
  // A hash of the call's inputs. It orders calls that different processes of one test made with the same
  // ordinal.
  Hash digest = 0;
  Extent before;
  Extent after;
  bool returned = false;
};

struct LoggedTest {
  RecordedTest test;  // its `called` list is left empty
  std::set<Hash> called;
  std::vector<LoggedCall> calls;
  bool missedCalls = false;  // recording this test in detail would give more calls
};

struct Logs {
  std::map<Hash, LoggedTest> tests;  // by key
  std::set<std::filesystem::path> files;
  std::size_t indexedFiles = 0;  // summed over all processes
  std::size_t unindexedFiles = 0;
  std::size_t filesOfOtherVersions = 0;
  std::size_t patchedCalls = 0;
  // Counts by environment variable. The name is empty for command-line arguments.
  std::map<std::string, std::size_t> callsWithSecrets;
  std::size_t longest = 0;  // the size of the longest log, in bytes

  Logs() = default;
  Logs(Logs&&) = default;
};

// The result does not depend on the order in which the processes ran. A log that a program has damaged is
// read up to the damage.
Logs readLogs(const std::filesystem::path& folder);

// The tests, sorted by program and name. A suite's set-up or tear-down that did not fail has no outcome.
std::vector<RecordedTest> testsOf(const Logs& logs);

}  // namespace saber::recording
