// Stores what `saber record` captured from the user's tests in the workspace database: each test's command
// and outcome, and the function calls that it made, with their inputs and outputs. Recordings are kept when
// their code base (the indexed project) is indexed again, and are deleted when it is removed.
#pragma once

#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "core/recording.h"
#include "store/workspace.h"

namespace saber::store {

class Recordings {
public:
  explicit Recordings(const Workspace& workspace) : database_(workspace.database()) {}

  // Stores the recordings in one transaction. They replace the earlier recordings of the same command in the
  // same folder, and any other test of the same program and name. A test that was marked as less relevant
  // stays so.
  void put(std::span<const Recording> recordings);
  // Like `put`, but deletes all other recordings.
  void replaceAll(std::span<const Recording> recordings);

  // False if no test has ever been recorded in this workspace.
  bool exist() const;
  // Returns the tests, sorted by program and name.
  std::vector<RecordedTest> tests(std::string_view codeBase) const;
  // Returns the calls of a function, those of failing tests first. `tests` are the tests of its code base.
  std::vector<RecordedCall> calls(Hash function, const std::vector<RecordedTest>& tests) const;
  // The command has no arguments if the test was written by hand in XML, or does not exist.
  TestCommand commandOf(std::string_view codeBase, Hash test) const;

  std::vector<Recording> all() const;
  // Like `all`, but skips damaged recordings instead of throwing Damaged.
  std::vector<Recording> undamaged() const;

  void setLessRelevant(std::string_view codeBase, std::span<const Hash> tests, bool lessRelevant);

private:
  void forEachId(FunctionRef<void(std::int64_t)> visit) const;
  Recording read(std::int64_t id) const;
  void removeEarlierRuns(const Recording& recording);
  void add(const Recording& recording, const std::set<Hash>& lessRelevant);

  Database& database_;
};

}  // namespace saber::store
