// The recorded tests of a workspace. They outlast indexing a code base again, and go when it is removed.
#pragma once

#include <set>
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

  // All or nothing. They replace the earlier recordings of the same command in the same folder, and any other
  // test of the same program and name. A test that was marked as less relevant stays so.
  void put(std::span<const Recording> recordings);
  // The same, and no other recording stays.
  void replaceAll(std::span<const Recording> recordings);

  // By program and name.
  std::vector<RecordedTest> tests(std::string_view codeBase) const;
  // The calls of a function, those of failing tests first. `tests` are those of its code base.
  std::vector<RecordedCall> calls(Hash function, const std::vector<RecordedTest>& tests) const;
  // It has no arguments if the test was written by hand, or is not there.
  TestCommand commandOf(std::string_view codeBase, Hash test) const;

  std::vector<Recording> all() const;
  // Leaves out those for which `all` throws Damaged.
  std::vector<Recording> undamaged() const;

  void setLessRelevant(std::string_view codeBase, std::span<const Hash> tests, bool lessRelevant);

private:
  bool exist() const;
  void forEachId(FunctionRef<void(std::int64_t)> visit) const;
  Recording read(std::int64_t id) const;
  void removeEarlierRuns(const Recording& recording);
  void add(const Recording& recording, const std::set<Hash>& lessRelevant);

  Database& database_;
};

}  // namespace saber::store
