// Finds the unit tests that exist in the user's code, and works out which functions each one tests. It uses
// the indexed code and, where available, the test runs that `saber record` stored. It also tells test code
// from the code under test.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/recording.h"
#include "reuse/source/sources.h"

namespace saber::reuse {

// The numeric values are stored on disk, so add new ones at the end.
enum class LastRun : std::uint8_t { Passed, Unknown, Failed };

struct KnownTest {
  std::string name;
  std::string file;  // empty if the test is known only from a recording
  std::uint32_t line = 0;
  UnitId unit{};
  Framework framework = Framework::WholeProgram;
  LastRun lastRun = LastRun::Unknown;
  // The functions that it calls directly or through test helpers. Their own callees are not included.
  std::vector<FunctionId> targets;
};

// Whether a path within a code base has a word such as `test`. Of an absolute path, only the last part
// counts.
bool isTestFile(const std::string& shortPath);

// Returns the user's functions that this function calls or otherwise refers to.
std::vector<Definition> referencesOf(const Program& program, Definition from);

class KnownTests {
public:
  KnownTests(Sources& sources, const store::Workspace& workspace);

  const std::vector<KnownTest>& all() const { return tests_; }
  // Maps each tested function to its tests. Tests that failed come last. Among the rest, those with a similar
  // name and with few targets come first.
  const std::map<FunctionId, std::vector<const KnownTest*>>& byTarget() const { return byTarget_; }

  // Whether the function is a test, or belongs to a fixture, a test helper or a test framework.
  bool isTestCode(FunctionId function) const { return isTestCode_[indexOf(function)]; }

private:
  void findIn(UnitId unit);
  std::vector<FunctionId> targetsOf(Definition body) const;
  void addRecorded(const CodeBase& codeBase, const store::Workspace& workspace);
  void rank();

  Sources& sources_;
  std::vector<KnownTest> tests_;
  std::vector<Definition> bodies_;  // the body of each test that was found in the source
  std::vector<bool> isTestCode_;
  std::map<FunctionId, std::vector<const KnownTest*>> byTarget_;
};

}  // namespace saber::reuse
