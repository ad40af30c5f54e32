// What `saber record` stores about a run of the user's tests: the command, the outcome of each test, and the
// inputs and outputs of the calls that the tests made.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/hash.h"
#include "core/image.h"
#include "core/serialize.h"
#include "core/value.h"

namespace saber {

// Workspaces store the numbers of these two enums, so add new ones only at the end.
enum class Framework : std::uint8_t { WholeProgram, GoogleTest, Catch2, Doctest };
enum class TestOutcome : std::uint8_t {
  Passed,
  Failed,
  Crashed,  // it did not finish: a signal, a time limit, or `exit` inside a single test
  None,     // not a test: the calls that a test program made outside all of its tests
  Skipped,  // it skipped itself, so it neither passed nor failed
};

// doctest's cases are named "suite / case" if they have a suite.
inline constexpr std::string_view kDoctestSuiteSeparator = " / ";
// The functions that GoogleTest runs once per suite are recorded under the suite's name plus one of these.
inline constexpr std::string_view kSuiteSetUp = ".SetUpTestSuite()";
inline constexpr std::string_view kSuiteTearDown = ".TearDownTestSuite()";

struct RecordedTest {
  std::string name;     // "Suite.Name", or a whole program's name and arguments
  std::string program;  // relative to the command's folder if it lies inside
  Framework framework = Framework::WholeProgram;
  TestOutcome outcome = TestOutcome::Passed;
  bool lessRelevant = false;  // marked with `saber record --less-relevant` (β profiles)
  std::vector<Hash> called;   // the keys of all the functions that it called, sampled or not; sorted

  Hash key() const { return hashText(name, hashText(program)); }
  bool failed() const { return outcome == TestOutcome::Failed || outcome == TestOutcome::Crashed; }
  bool passedOrFailed() const { return outcome == TestOutcome::Passed || failed(); }
  // A suite's set-up or tear-down function. It counts as a test only if it fails.
  bool isSuiteFunction() const {
    return framework == Framework::GoogleTest &&
           (name.ends_with(kSuiteSetUp) || name.ends_with(kSuiteTearDown));
  }

  bool operator==(const RecordedTest&) const = default;
  SABER_SERIALIZE(name, program, framework, outcome, lessRelevant, called)
};

// The value of a parameter or global, or of `this` or `return`. For a pointer, it is the value pointed to.
struct NamedValue {
  static constexpr const char* kObject = "this";
  static constexpr const char* kResult = "return";

  std::string name;
  Value value;

  bool operator==(const NamedValue&) const = default;
  SABER_SERIALIZE(name, value)
};

// The inputs and outputs of one call, also called an I/O profile. A recorded call has the two memory images.
// A call that a user wrote by hand has `isWritten` set, and has named values instead.
struct RecordedCall {
  Hash function = 0;          // Program::key
  Hash test = 0;              // RecordedTest::key
  std::uint64_t ordinal = 1;  // among that test's calls of that function, from 1
  bool returned = true;       // otherwise it threw, jumped out or crashed, and has no outputs

  Image before;
  Image after;

  bool isWritten = false;
  std::vector<NamedValue> inputs;
  std::vector<NamedValue> outputs;

  bool operator==(const RecordedCall&) const = default;
  SABER_SERIALIZE(function, test, ordinal, returned, before, after, isWritten, inputs, outputs)
};

// The command that ran the tests. The stored copy has only the environment variables on the allow-list, and
// has placeholders instead of secrets: see core/redaction.h.
struct TestCommand {
  std::vector<std::string> arguments;  // none for profiles that a user wrote
  std::string directory;
  std::vector<std::pair<std::string, std::string>> environment;
  std::uint64_t milliseconds = 0;  // how long it took

  bool operator==(const TestCommand&) const = default;
  SABER_SERIALIZE(arguments, directory, environment, milliseconds)
};

// Everything recorded from one run of a test command.
struct Recording {
  std::string codeBase;
  TestCommand command;
  std::vector<RecordedTest> tests;  // sorted by `sortTests`, and the calls by `sortCalls`
  std::vector<RecordedCall> calls;

  bool operator==(const Recording&) const = default;
};

// By program and name.
void sortTests(std::vector<RecordedTest>& tests);
// By function; then those of failing tests first; then by test and ordinal.
void sortCalls(std::vector<RecordedCall>& calls, const std::vector<RecordedTest>& tests);

}  // namespace saber
