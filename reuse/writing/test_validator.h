// Checks generated tests before the user sees them: compiles them, runs them in a sandbox with a time limit,
// and removes those that fail.
#pragma once

#include <string>
#include <vector>

#include "host/files.h"
#include "reuse/writing/code_under_test.h"

namespace saber::reuse {

// A generated test that was removed, and why.
struct Rejection {
  enum class Kind : std::uint8_t {
    DoesNotCompile,
    Fails,
    Faults,  // a crash, a sanitizer's report, or a time-out
  };

  std::string test;
  Kind kind = Kind::Fails;
  std::string detail;  // the compiler's error, GoogleTest's message with both values, or the kind of fault
  std::string source;  // the test's text
};

// A test file that has passed, and how to build it.
struct WrittenFile {
  std::string path;
  std::string text;
  std::vector<std::string> tests;  // empty if there is nothing to write
  std::vector<std::string> flags;
  std::vector<std::string> sources;  // the project's files that it must be linked with
};

// Throws InputError if this system cannot isolate tests. Call it before the search for tests begins.
void checkThatTestsCanRun();

class TestValidator {
public:
  TestValidator(Sources& sources, store::Workspace& workspace, unsigned jobs)
      : sources_(sources), jobs_(jobs), code_(sources, workspace, scratch_.path(), jobs) {}

  // Keeps a test only if it compiles with clang++ (and with g++, if installed) and passes under
  // AddressSanitizer and UndefinedBehaviorSanitizer, once alone and twice together with the others. Throws
  // InputError if GoogleTest or the sanitizers are not installed.
  std::vector<Rejection> removeFailingTests(TestFile& file);

  WrittenFile finish(const TestFile& file);

private:
  class Round;

  Sources& sources_;
  unsigned jobs_;
  host::ScratchFolder scratch_;
  CodeUnderTest code_;
};

}  // namespace saber::reuse
