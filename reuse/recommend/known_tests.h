// The tests of a program, each with the functions that it tests.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "reuse/source/sources.h"

namespace saber::reuse {

// The numbers are stored: add at the end.
enum class LastRun : std::uint8_t { Passed, Unknown, Failed };

struct KnownTest {
  std::string name;
  std::string file;  // empty if only its recording is known
  std::uint32_t line = 0;
  UnitId unit{};
  bool isGoogleTest = false;
  LastRun lastRun = LastRun::Unknown;
  // What it calls itself or through helpers, and not what those functions call.
  std::vector<FunctionId> targets;
};

// The functions of the code base that one names.
std::vector<Definition> referencesOf(const Program& program, Definition from);

class KnownTests {
public:
  KnownTests(Sources& sources, const store::Workspace& workspace);

  const std::vector<KnownTest>& all() const { return tests_; }
  // For each tested function, its tests: passing ones first, then those that are most about it.
  const std::map<FunctionId, std::vector<const KnownTest*>>& byTarget() const { return byTarget_; }

  // A test, a fixture, a helper, or a part of a test framework.
  bool isTestCode(FunctionId function) const { return isTestCode_[indexOf(function)]; }

private:
  void findIn(UnitId unit);
  std::vector<FunctionId> targetsOf(Definition body) const;
  void addRecorded(const CodeBase& codeBase, const store::Workspace& workspace);
  void rank();

  Sources& sources_;
  std::vector<KnownTest> tests_;
  std::vector<Definition> bodies_;  // of those that were found in the source
  std::vector<bool> isTestCode_;
  std::map<FunctionId, std::vector<const KnownTest*>> byTarget_;
};

}  // namespace saber::reuse
