// Checks generated tests before the user sees them: compiles them, runs them in a sandbox with a time limit,
// and removes those that fail.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "host/files.h"
#include "reuse/writing/mutated_program.h"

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
  std::string detail;  // the compiler's error, the framework's message, or the kind of fault
  std::string source;  // the test's text
};

// A test file that has passed, and how to build it.
struct WrittenFile {
  std::string path;
  std::string text;
  std::vector<std::string> tests;  // empty if there is nothing to write
  std::vector<std::string> flags;
  std::vector<std::string> sources;  // the project's files that it must be linked with
  std::vector<std::string> libraries;
  Framework framework = Framework::GoogleTest;
};

// Throws InputError if this system cannot isolate tests. Call it before the search for tests begins.
void checkThatTestsCanRun();

class TestValidator {
public:
  TestValidator(Sources& sources, store::Workspace& workspace, unsigned jobs)
      : sources_(sources), jobs_(jobs), code_(sources, workspace, scratch_.path(), jobs) {}

  // Keeps a test only if it compiles with clang (and with gcc, if installed) and passes under
  // AddressSanitizer and UndefinedBehaviorSanitizer, once alone and twice together with the others. Throws
  // InputError if the framework or the sanitizers are not installed.
  std::vector<Rejection> removeFailingTests(TestFile& file);

  // These two may be called after `removeFailingTests` has left a test. The program still has the tests that
  // failed when they ran.
  const TestProgram& lastProgram() const { return *program_; }
  MutatedProgram withMutantsIn(std::span<const FunctionId> functions) {
    return {sources_, code_, *program_, functions, jobs_};
  }

  WrittenFile finish(const TestFile& file);

private:
  class Round;

  Sources& sources_;
  unsigned jobs_;
  host::ScratchFolder scratch_;
  CodeUnderTest code_;
  std::unique_ptr<TestProgram> program_;
};

}  // namespace saber::reuse
