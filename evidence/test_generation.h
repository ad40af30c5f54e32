// The jobs that `saber amplify` sends to a worker (the sandboxed process that runs the user's code), and
// their results. The main job searches for new unit tests. A test is a sequence of calls to the public
// functions of the user's code, followed by checks of what the last call did.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/program.h"
#include "core/reason.h"
#include "core/value.h"

namespace saber::evidence {

// A function that a test can call, either directly or through a virtual method of a base class.
struct ApiFunction {
  FunctionId function{};
  std::string base;           // for a virtual call, the class whose method it overrides; otherwise empty
  bool isDeprecated = false;  // if set, tests do not call it merely to inspect an object
  SABER_SERIALIZE(function, base, isDeprecated)
};

// The functions, types and globals that a test of one code base can refer to.
struct ApiSurface {
  std::vector<ApiFunction> functions;
  std::vector<std::string> names;   // the names of types and globals, sorted
  std::vector<std::string> opaque;  // those types whose fields no header shows, sorted
  SABER_SERIALIZE(functions, names, opaque)
};

// The body of one test, or of a reproducer for a fault.
struct GeneratedTest {
  std::string lastCallee;  // the function that it calls last, if it ends in a call
  // It does something that the code need not accept, such as passing a null pointer.
  bool mayBeMisuse = false;
  std::vector<std::string> statements;  // C++, with GoogleTest's macros
  std::vector<FunctionId> functions;    // the functions that the statements call
  std::vector<std::string> names;       // the types and globals that the statements use
  std::vector<std::uint32_t> branches;  // the branches of the goal's function that the last call takes
  Reason fault;                         // for a reproducer, how the last call faults
  SABER_SERIALIZE(lastCallee, mayBeMisuse, statements, functions, names, branches, fault)
};

// A call sequence that was kept because it took a new branch. Only a worker with the same ApiSurface can
// decode it.
struct Seed {
  std::string sequence;            // an encoded CallSequence
  int energy = 0;                  // how many more mutations it should get
  std::optional<FunctionId> goal;  // the goal's function that it reaches, if any
  SABER_SERIALIZE(sequence, energy, goal)
};

// What API exploration has found so far. Later jobs start from it.
struct SeedCorpus {
  std::vector<Seed> seeds;
  std::vector<std::string> recipes;  // encoded call sequences that each make an object
  SABER_SERIALIZE(seeds, recipes)
};

struct TestSearchResult {
  std::vector<GeneratedTest> tests;
  std::vector<GeneratedTest> faults;
  std::vector<Reason> whyNot;  // for each branch of the goal's function, why no test takes it
  Reason whyNone;              // why there is no test at all, if there is none

  // Only API exploration sets these two.
  SeedCorpus corpus;
  bool shouldContinue = false;
  SABER_SERIALIZE(tests, faults, whyNot, whyNone, corpus, shouldContinue)
};

// A function to write tests for, and the branches in it that they should take.
struct BranchGoal {
  FunctionId function{};
  std::vector<ApiFunction> entries;   // callable functions that may reach it, the nearest first
  std::vector<std::uint32_t> wanted;  // indices of its own branches; empty if it has none
  bool anyBranchSuffices = false;     // one test that takes any wanted branch is enough
  std::vector<Value> solved;          // named inputs (named_input.h) that the solver expects to take them
  SABER_SERIALIZE(function, entries, wanted, anyBranchSuffices, solved)
};

// Searches for tests for one goal. With `isExploration`, it instead runs one round of API exploration for
// many goals, and returns a seed corpus.
struct TestSearchJob {
  using Answer = TestSearchResult;
  bool isExploration = false;
  std::vector<BranchGoal> goals;
  ApiSurface surface;
  SeedCorpus corpus;
  std::uint64_t seed = 0;
  SABER_SERIALIZE(isExploration, goals, surface, corpus, seed)
};

// Replays the calls of a function that `saber record` stored. Returns the branches that they take, as the
// Program numbers them.
struct RecordedBranchesJob {
  using Answer = std::vector<std::uint32_t>;
  FunctionId function{};
  SABER_SERIALIZE(function)
};

// What a test did when it ran in a worker.
struct TestOutput {
  Reason ending;  // empty if it returned
  bool faulted = false;
  std::string printed;
  // The output of a second run, with different addresses, times and uninitialised memory.
  std::string printedAgain;
  std::vector<std::uint32_t> branches;
  SABER_SERIALIZE(ending, faulted, printed, printedAgain, branches)
};

// Runs a test that has been compiled as a function without parameters.
struct RunTestJob {
  using Answer = TestOutput;
  FunctionId function{};
  SABER_SERIALIZE(function)
};

}  // namespace saber::evidence
