// The recorded tests of a workspace, sorted into the faulty and the valid.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/program.h"
#include "similarity/result.h"
#include "store/recordings.h"

namespace saber::similarity {

enum class Standing : std::uint8_t {
  Valid,
  Failing,
  Flagged,  // whatever its outcome, since its assertions are not to be trusted
};

struct JudgedTest {
  const RecordedTest* test;
  Standing standing;
};

class Docket {
public:
  // `flags` are names or globs. Throws InputError if one matches no test, or if no test is faulty.
  Docket(const Program& program, const store::Recordings& recordings, std::span<const std::string> flags);
  Docket(const Docket&) = delete;

  std::vector<FaultyTest> faultyTests() const;
  // The tests that called it, by key.
  std::map<Hash, JudgedTest> callersOf(FunctionId function) const;
  // The Ochiai coefficient among the tests of its code base: 0 if no faulty test called it, and 1 if all of
  // those did and no other.
  double suspiciousness(FunctionId function) const;
  // Those that tests made.
  std::vector<RecordedCall> callsOf(FunctionId function) const;

private:
  struct Suite {
    std::vector<RecordedTest> recorded;
    std::vector<JudgedTest> judged;  // without skipped tests, and what was recorded outside tests
  };

  void flag(const std::string& pattern);

  const Program& program_;
  const store::Recordings& recordings_;
  std::map<std::string, Suite> suites_;  // by code base
};

}  // namespace saber::similarity
