// Runs recorded tests again with other outputs in the place of some calls' own, to see whether they then
// pass.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/program.h"
#include "core/recording.h"
#include "profiler/recording/output.h"
#include "store/recordings.h"

namespace saber::recording {

// It applies to each call of that test with the same inputs. The call runs, and then these outputs are
// written over its own; one that did not return when it was recorded is skipped instead.
struct Replacement {
  const RecordedCall* call = nullptr;
  std::vector<Output> outputs;
};

struct Rerun {
  // One for each test asked for. None if it did not run, as after another's crash; Crashed if time ran out.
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

// To append to the statement that a rerun failed. Empty unless reruns are read-only on this system.
std::string rerunCaveat();

}  // namespace saber::recording
