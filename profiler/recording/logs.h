// What the recorder's logs say. Calls stay in the files until a sample of them is chosen.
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
  Hash digest = 0;  // of its inputs; orders calls that processes of one test made with the same ordinal
  Extent before;
  Extent after;
  bool returned = false;
};

struct LoggedTest {
  RecordedTest test;  // without `called`
  std::set<Hash> called;
  std::vector<LoggedCall> calls;
  bool missedCalls = false;  // watching it closely would give more
};

struct Logs {
  std::map<Hash, LoggedTest> tests;  // by key
  std::set<std::filesystem::path> files;
  std::size_t indexedFiles = 0;  // counted in each process
  std::size_t unindexedFiles = 0;
  std::size_t filesOfOtherVersions = 0;
  std::size_t patchedCalls = 0;
  std::map<std::string, std::size_t> callsWithSecrets;  // by variable; the name is empty for arguments
  std::size_t longest = 0;                              // in bytes

  Logs() = default;
  Logs(Logs&&) = default;
};

// The result does not depend on the order in which the processes ran. A log that a program has overwritten
// counts up to the damage.
Logs readLogs(const std::filesystem::path& folder);

// By program and name. A suite's set-up or tear-down that did not fail has no outcome.
std::vector<RecordedTest> testsOf(const Logs& logs);

// For each function: the calls of failing tests, then some of every other test. In `sortCalls`' order.
std::vector<RecordedCall> sampleOf(const Logs& logs);
// The same with as many of every test as of a failing one.
std::vector<RecordedCall> closeSampleOf(const Logs& logs);

}  // namespace saber::recording
