// The recorded tests of a workspace. They outlast indexing a code base again, and go when it is removed.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/recording.h"
#include "store/workspace.h"

namespace saber::store {

class Recordings {
public:
  explicit Recordings(const Workspace& workspace) : database_(workspace.database()) {}

  // All or nothing. Each replaces the recording of the same command in the same folder, and any other test of
  // the same program and name. A test that was marked as less relevant stays so.
  void put(std::span<const Recording> recordings);

  // By program and name.
  std::vector<RecordedTest> tests(std::string_view codeBase) const;
  // The calls of a function, those of failing tests first. `tests` are those of its code base.
  std::vector<RecordedCall> calls(Hash function, const std::vector<RecordedTest>& tests) const;
  // It has no arguments if the test was written by hand, or is not there.
  TestCommand commandOf(std::string_view codeBase, Hash test) const;

  std::vector<Recording> all() const;

  void setLessRelevant(std::string_view codeBase, std::span<const Hash> tests, bool lessRelevant);

private:
  bool exist() const;
  void add(const Recording& recording);

  Database& database_;
};

}  // namespace saber::store
