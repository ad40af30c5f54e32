// Compiles, links and runs one version of a generated test file, in a scratch folder.
#pragma once

#include <span>

#include "host/process.h"
#include "reuse/writing/code_under_test.h"

namespace saber::reuse {

// Object files that take the place of the ordinary ones in a test program.
struct ObjectReplacements {
  std::vector<std::string> objects;  // linked first, so that their inline functions are the ones that run
  std::set<UnitId> units;            // the units that they replace
  bool replacesTests = false;        // one of them replaces the test file's own object
};

class TestProgram {
public:
  TestProgram(Sources& sources, CodeUnderTest& code, TestFile file, unsigned jobs)
      : sources_(sources),
        code_(code),
        jobs_(jobs),
        file_(std::move(file)),
        rendered_(render(file_, sources)) {}
  TestProgram(const TestProgram&) = delete;
  TestProgram& operator=(const TestProgram&) = delete;

  const TestFile& file() const { return file_; }
  const RenderedFile& rendered() const { return rendered_; }
  // The compiler, the flags and the name of the test file, for a command that runs in the scratch folder.
  std::vector<std::string> compileCommand() const;

  // Compiles the file with clang, and checks it with gcc if that is installed. Returns the messages of a
  // compiler that refused it. Throws InputError if clang or the framework is not installed.
  std::optional<std::string> compile() const;
  // Returns why the code under test does not compile, if it does not. Throws InputError if linking fails.
  std::optional<std::string> link(const ObjectReplacements& replacements = {}) const;
  // Runs these tests of the program that was linked last, confined. A seed other than 0 shuffles them.
  // `mutant` is for a MutatedProgram: the site to switch on, or 0 for none.
  host::Finished run(std::span<const std::string> tests, int seed = 0,
                     std::optional<std::uint64_t> mutant = {}) const;

private:
  std::vector<std::string> frameworkObjects() const;
  void exposeStaticFunctions() const;

  Sources& sources_;
  CodeUnderTest& code_;
  unsigned jobs_;
  TestFile file_;
  RenderedFile rendered_;
};

}  // namespace saber::reuse
