// Compiles and runs the tests that saber has written, isolated in a scratch folder and under a time limit.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "host/files.h"
#include "reuse/writing/code_under_test.h"

namespace saber::reuse {

struct Rejection {
  enum class Kind : std::uint8_t {
    DoesNotCompile,
    Fails,
    Faults,  // a crash, a sanitizer's report, or no end
  };

  std::string test;
  Kind kind = Kind::Fails;
  std::string detail;  // the compiler's error, GoogleTest's message with both values, or the kind of fault
  std::string source;
};

// A test file that has passed, and how to build it.
struct WrittenFile {
  std::string path;
  std::string text;
  std::vector<std::string> tests;  // none if there is nothing to write
  std::vector<std::string> flags;
  std::vector<std::string> sources;  // of the code under test
};

// Throws InputError if this system cannot isolate tests. Call it before the search for tests begins.
void checkThatTestsCanRun();

class Trial {
public:
  Trial(Sources& sources, store::Workspace& workspace, unsigned jobs)
      : sources_(sources), jobs_(jobs), code_(sources, workspace, scratch_.path(), jobs) {}

  // Leaves in the file only the tests that compile with clang++, and with g++ if it is installed, and that
  // pass under AddressSanitizer and UndefinedBehaviorSanitizer: once alone, and twice with the others. Throws
  // InputError if GoogleTest or the sanitizers are not installed.
  std::vector<Rejection> sift(TestFile& file);

  WrittenFile finish(const TestFile& file);

private:
  class Round;

  Sources& sources_;
  unsigned jobs_;
  host::ScratchFolder scratch_;
  CodeUnderTest code_;
};

}  // namespace saber::reuse
