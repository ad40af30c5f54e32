// The messages between saber and a worker, which is the sandboxed process that runs the user's functions.
//
//   saber:  the code bases, once
//   worker: an empty message, when it is ready
//   saber:  a Job
//   worker: any number of NeedObject, NeedCalls and NeedInstances, each answered as its comment says;
//           then one Done or Failed
//
// Each kind of job names the type of its answer as `Answer`.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/program.h"
#include "evidence/comparison.h"
#include "evidence/fix_search.h"
#include "evidence/fuel_profile.h"
#include "evidence/recording_source.h"
#include "evidence/test_generation.h"

namespace saber::evidence {

// Runs one function on its own, to learn how to call it and how it behaves.
struct StudyJob {
  using Answer = Study;
  FunctionId function{};
  std::uint64_t seed = 0;
  std::vector<Value> harvested;  // inputs that HarvestJobs found for it
  Planning planning = Planning::Best;
  std::vector<Value> solved;  // named inputs (named_input.h) that the solver expects to take rare branches
  SABER_SERIALIZE(function, seed, harvested, planning, solved)
};

// The arguments of one call that an entry point made, as an input of the function that it called.
struct HarvestedInput {
  Hash function = 0;  // its portableKey
  Value input;
  SABER_SERIALIZE(function, input)
};

// Runs an entry point, such as a parser, on generated text, and keeps the arguments that inner functions get.
struct HarvestJob {
  using Answer = std::vector<HarvestedInput>;
  FunctionId entry{};
  std::uint64_t seed = 0;
  SABER_SERIALIZE(entry, seed)
};

// A function that has been studied, with the encoded `model` from its Study.
struct Studied {
  FunctionId function{};
  std::string model;
  SABER_SERIALIZE(function, model)
};

// A branch that a search should take as often as it can.
struct Goal {
  FunctionId function{};
  std::uint32_t branch = 0;  // among the function's own
  SABER_SERIALIZE(function, branch)
};

// Runs two functions on the same inputs, and searches for one on which they differ.
struct CompareJob {
  using Answer = Comparison;
  std::array<Studied, 2> pair;
  std::uint64_t seed = 0;
  Effort effort = Effort::Usual;
  std::optional<Mapping> mapping;      // if it is set, no other is tried
  std::vector<SidedInput> seedInputs;  // tried before all others
  std::array<std::vector<Goal>, 2> goals;
  SABER_SERIALIZE(pair, seed, effort, mapping, seedInputs, goals)
};

// Answers whether the two functions differ on this input every time.
struct ConfirmJob {
  using Answer = bool;
  std::array<Studied, 2> pair;
  Mapping mapping;
  SidedInput witness;
  SABER_SERIALIZE(pair, mapping, witness)
};

// A test of one function, or why there is none.
struct WitnessTest {
  GeneratedTest test;
  Reason whyNone;
  SABER_SERIALIZE(test, whyNone)
};

// Writes an input on which the two functions differ as a test of each.
struct WitnessTestJob {
  using Answer = std::array<WitnessTest, 2>;
  std::array<Studied, 2> pair;
  Mapping mapping;
  SidedInput input;
  std::array<ApiSurface, 2> surfaces;
  SABER_SERIALIZE(pair, mapping, input, surfaces)
};

// For benchmarks: generates and runs at least this many calls, and answers how many it made.
struct MeasureJob {
  using Answer = std::uint64_t;
  Studied subject;
  std::uint64_t calls = 0;
  SABER_SERIALIZE(subject, calls)
};

// Finds the candidates that agree with a subject on the calls that its passing tests made.
struct FixSearchJob {
  using Answer = FixSearchResult;
  Studied subject;
  std::vector<TestCall> validCalls;
  std::vector<Studied> candidates;
  std::uint64_t seed = 0;
  SABER_SERIALIZE(subject, validCalls, candidates, seed)
};

// Runs a fix candidate on the inputs of a subject's recorded calls, and answers for each call.
struct CandidateOutcomesJob {
  using Answer = std::vector<CandidateOutcome>;
  std::array<Studied, 2> pair;  // the subject, then the candidate
  Mapping mapping;
  std::vector<RecordedCall> calls;
  SABER_SERIALIZE(pair, mapping, calls)
};

using Job = std::variant<StudyJob, HarvestJob, TestSearchJob, RecordedBranchesJob, RunTestJob, CompareJob,
                         ConfirmJob, WitnessTestJob, MeasureJob, FixSearchJob, CandidateOutcomesJob>;

// Asks for a function's recorded calls. The answer is a vector of TestCall.
struct NeedCalls {
  FunctionId function{};
  SABER_SERIALIZE(function)
};

// Asks for recorded objects of a class. The answer is a vector of RecordedObject.
struct NeedInstances {
  std::string codeBase;
  std::string identity;
  SABER_SERIALIZE(codeBase, identity)
};

// Asks for the machine code of a source file. The answer is an ObjectFile.
struct NeedObject {
  UnitId unit{};
  SABER_SERIALIZE(unit)
};

// Tells saber where the job spent its time. It needs no answer.
struct FuelProfile {
  std::vector<UnitFuel> unitFuel;
  SABER_SERIALIZE(unitFuel)
};

struct Done {
  std::string answer;  // the job's Answer, encoded
  SABER_SERIALIZE(answer)
};

struct Failed {
  Reason reason;
  SABER_SERIALIZE(reason)
};

using Reply = std::variant<NeedObject, NeedCalls, NeedInstances, FuelProfile, Done, Failed>;
using ObjectFile = std::variant<Done, Failed>;

}  // namespace saber::evidence
