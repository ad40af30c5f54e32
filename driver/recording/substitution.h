// Runs the user's recorded tests again while replacing the outputs of chosen calls of one function, to see
// whether the tests then pass. This is how `--use-case debug` checks a fix without editing any source.
#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <vector>

#include "core/program.h"
#include "core/recording.h"
#include "evidence/replacement_output.h"
#include "store/recordings.h"

namespace saber::recording {

// A replacement applies to each call in that test with the same inputs. The call runs, and then these outputs
// are written over its own. A call that did not return when it was recorded is skipped instead.
struct Replacement {
  const RecordedCall* call = nullptr;
  std::vector<evidence::Output> outputs;
};

struct Rerun {
  // One for each test asked for. It is None if the test did not run, for example after another one crashed,
  // and Crashed if time ran out.
  std::vector<TestOutcome> outcomes;
  std::size_t replaced = 0;
  // Calls of the function that had no replacement. A test that now gets further makes new ones, and they can
  // be replaced in another round.
  std::vector<RecordedCall> others;
};

// False if there is no command, or if it needs a secret that saber's own environment does not have.
bool canRunAgain(const TestCommand& command);

// `tests` are keys of tests of the function's code base. Throws Unsupported if an output cannot be built or
// does not fit, if a test cannot be run again, or if the programs are gone or have been built anew.
Rerun substitute(const Program& program, const store::Recordings& recordings, FunctionId function,
                 std::span<const Replacement> replacements, std::span<const Hash> tests,
                 std::optional<std::chrono::milliseconds> timeLimit = {});

}  // namespace saber::recording
