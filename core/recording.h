// The user's tests, and the calls that they made.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/hash.h"
#include "core/image.h"
#include "core/value.h"

namespace saber {

// The numbers of these two are stored: add at the end.
enum class Framework : std::uint8_t { WholeProgram, GoogleTest, Catch2, Doctest };
enum class TestOutcome : std::uint8_t {
  Passed,
  Failed,
  Crashed,  // it never ended: a signal, a time limit, or `exit` inside a single test
  None,     // not a test: what a program of single tests did outside them
  Skipped,  // it skipped itself, so it neither passed nor failed
};

// doctest's cases are named "suite / case" if they have a suite.
inline constexpr std::string_view kDoctestSuiteSeparator = " / ";
// What GoogleTest runs once for a suite is named "Suite" and one of these.
inline constexpr std::string_view kSuiteSetUp = ".SetUpTestSuite()";
inline constexpr std::string_view kSuiteTearDown = ".TearDownTestSuite()";

struct RecordedTest {
  std::string name;     // "Suite.Name", or a whole program's name and arguments
  std::string program;  // relative to the command's folder if it lies inside
  Framework framework = Framework::WholeProgram;
  TestOutcome outcome = TestOutcome::Passed;
  bool lessRelevant = false;  // its calls are β profiles
  std::vector<Hash> called;   // the keys of all the functions that it called, sampled or not; sorted

  Hash key() const { return hashText(name, hashText(program)); }
  bool failed() const { return outcome == TestOutcome::Failed || outcome == TestOutcome::Crashed; }
  bool passedOrFailed() const { return outcome == TestOutcome::Passed || failed(); }
  // Such a function counts as a test only if it fails.
  bool isSuiteFunction() const {
    return framework == Framework::GoogleTest &&
           (name.ends_with(kSuiteSetUp) || name.ends_with(kSuiteTearDown));
  }

  bool operator==(const RecordedTest&) const = default;
  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & name & program & framework & outcome & lessRelevant & called;
  }
};

// The value of a parameter or global, or of `this` or `return`. That of a pointer is what it points to.
struct NamedValue {
  static constexpr const char* kObject = "this";
  static constexpr const char* kResult = "return";

  std::string name;
  Value value;

  bool operator==(const NamedValue&) const = default;
  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & name & value;
  }
};

// One I/O profile. A recorded one has images, and one that a user wrote has values.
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
  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & function & test & ordinal & returned & before & after & isWritten & inputs & outputs;
  }
};

// As stored, it has only the variables on the allow-list, and placeholders for secrets: see core/redaction.h.
struct TestCommand {
  std::vector<std::string> arguments;  // none for profiles that a user wrote
  std::string directory;
  std::vector<std::pair<std::string, std::string>> environment;
  std::uint64_t milliseconds = 0;  // how long it took

  bool operator==(const TestCommand&) const = default;
  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & arguments & directory & environment & milliseconds;
  }
};

// What one run of a command gave.
struct Recording {
  std::string codeBase;
  TestCommand command;
  std::vector<RecordedTest> tests;  // both sorted as below
  std::vector<RecordedCall> calls;

  bool operator==(const Recording&) const = default;
};

// By program and name.
void sortTests(std::vector<RecordedTest>& tests);
// By function; then those of failing tests first; then by test and ordinal.
void sortCalls(std::vector<RecordedCall>& calls, const std::vector<RecordedTest>& tests);

}  // namespace saber
