// The result of running two functions on the same inputs: which of their inputs and outputs correspond (the
// mapping), how often they agreed, and an input on which they differ (the witness), if one was found.
//
// An array of two is indexed by side: the first function of the pair, then the second. A port is one input or
// output of a function, and its partner is the corresponding port of the other function.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/wire.h"
#include "evidence/agreement.h"
#include "evidence/caveat.h"
#include "evidence/condition.h"
#include "evidence/example.h"
#include "evidence/mapping.h"
#include "evidence/proof.h"
#include "evidence/study.h"

namespace saber::evidence {

// The first function, then the second.
using FunctionPair = std::array<FunctionId, 2>;

// Two corresponding inputs, or two corresponding outputs.
using Link = std::array<Port, 2>;

// Most examples are never shown, so they stay encoded until they are.
using StoredExample = wire::Encoded<Example>;

// How long two functions are searched for a difference.
enum class Effort : std::uint8_t {
  Tests,           // no search: only the inputs that were kept when each was run by itself
  Short,           // only a short search for a witness, because a long one could not change the verdict
  Usual,           // a short search, then a long one if they might be equivalent
  UnderCondition,  // the long search, although a condition on the inputs keeps them from some branches
  Thorough,        // for one pair that the user asked about
};

// In what way two results that are not equal still agree: as truth values, or in sign. The numeric values are
// stored in workspaces, so add new ones at the end.
enum class Likeness : std::uint8_t { None, Truth, Sign };

// Where one argument comes from when a function is called in place of the other.
struct ArgumentSource {
  enum class Kind : std::uint8_t {
    Value,        // the values of the ports; several ports make up a struct
    Size,         // the length of the buffer that the ports make up
    End,          // a pointer to the end of that buffer
    ColumnCount,  // the length of that buffer's first row
    Unknown,
  };
  Kind kind = Kind::Unknown;
  std::vector<Port> ports;  // ports of the other function; empty if it has nothing for this parameter
  std::string parameter;    // the name of this argument's parameter in the function that is called
  SABER_SERIALIZE(kind, ports, parameter)
};

// How to call a function with the inputs of the other.
struct Substitution {
  std::vector<Port> object;  // for a method: what stands for `this`, or for its members
  std::vector<ArgumentSource> arguments;
  SABER_SERIALIZE(object, arguments)
};

struct Caveat {
  CaveatKind kind{};
  StoredExample example;
  wire::Encoded<SidedInput> input;  // set for a failure (see isFailure)
  SABER_SERIALIZE(kind, example, input)
};

// What a comparison showed about one of the two functions.
struct Side {
  // The test inputs that saber kept for this function are run on both functions, and each gets a score from 0
  // to 1 for how alike the two calls were (docs/matching.md). These are the sum and the number of the scores.
  double similaritySum = 0;
  std::uint32_t profiles = 0;
  // The same for the tests that the user marked as less relevant, which the two above leave out.
  double lessRelevantSum = 0;
  std::uint32_t lessRelevantProfiles = 0;

  // Of the branches that this function and its callees took in any completed call, the share that they also
  // took in calls on which the two functions agreed.
  Coverage shared;
  // The share of all of this function's own branches that were taken in agreeing calls.
  Coverage own;
  // Its own branches that no call compared, unless both functions run that same code.
  std::vector<std::uint32_t> untakenBranches;
  // Of the branches in callees that only this function runs, or runs with other constants, those that a call
  // compared.
  Coverage callees;
  std::vector<bool> goalsReached;  // for each of the job's goals: whether a compared call took it

  // The work of its calls on the tests and fresh inputs on which the two agreed.
  std::int64_t work = 0;

  // It completed on an input that the other faults on, rejects by assertion, overflows on or cannot take.
  bool handlesMore = false;
  // Such an input, unless the other function has a caveat that shows one.
  std::optional<StoredExample> extraInput;
  std::vector<Caveat> caveats;  // at most one of each kind

  std::vector<Port> unmatchedInputs;  // inputs that affect an output and have no partner
  // Outputs that have no partner, and are neither constant nor a copy of an input.
  std::vector<Port> unmatchedOutputs;
  Reason unreadableOutput;  // set if it writes something that cannot be compared
  wire::Encoded<Substitution> substitution;

  std::size_t unmatchedOutputCount() const { return unmatchedOutputs.size() + (unreadableOutput ? 1 : 0); }
  SABER_SERIALIZE(similaritySum, profiles, lessRelevantSum, lessRelevantProfiles, shared, own, handlesMore,
                  extraInput, caveats, untakenBranches, goalsReached, unmatchedInputs, unmatchedOutputs,
                  unreadableOutput, substitution, work, callees)
};

// Why two functions could not be compared. The sides name the inputs and outputs without a partner.
enum class MappingFailure : std::uint8_t { None, NoInputsPaired, NoOutputsPaired, WorkerFailed };

struct Comparison {
  MappingFailure failure = MappingFailure::None;
  Reason workerFailure;

  Mapping mapping;
  std::vector<Link> inputs;  // the mapping's inputs that affect an output
  std::vector<Link> outputs;
  std::array<Side, 2> sides;

  std::uint64_t calls = 0;  // the calls of the first function plus those of the second
  std::uint64_t agreed = 0;
  std::uint32_t distinctInputs = 0;   // among the agreeing calls, counted up to a limit
  std::uint32_t distinctOutputs = 0;  // among the agreeing calls, counted up to a limit
  // The number of distinct outputs in the samples and the witness, for the function that has fewer. It helps
  // to recognise a predicate, which has only two.
  std::uint32_t fewestAnswers = 0;
  double agreement = 0;     // the share of both functions' tests and of fresh inputs on which they agree
  Agreement beyondChance;   // on those same inputs if there is a witness, and otherwise in the search
  bool readsInputs = true;  // false if neither function uses a parameter or any other input
  bool searched = false;    // a directed search for a difference ran to its end
  bool unstable = false;    // a difference was seen that did not repeat
  bool outsideCallsDiffer = false;  // on some input they called different functions outside the code base
  // They call the same functions, but with other constants. So a callee is not the same code for both.
  bool differInConstants = false;

  std::vector<StoredExample> samples;    // calls on which they agree
  std::optional<StoredExample> witness;  // a call on which they differ, with its input minimised
  wire::Encoded<SidedInput> witnessInput;
  bool isWitnessAssumed = false;    // it needs a state that saber filled in, and did not see the program make
  bool isWitnessConfirmed = false;  // a worker that runs no searches has reproduced the witness
  Likeness likeness = Likeness::None;          // a weaker agreement that holds on nearly all inputs
  std::optional<StoredExample> deeperWitness;  // a call on which even that likeness fails

  std::optional<Condition> agreeWhen;  // if there is a witness: a condition under which a search found none
  // If there is a witness: two inputs or outputs of the second function whose exchange makes the two agree.
  std::optional<std::array<Port, 2>> swap;
  std::optional<Proof> proof;

  // How alike the instructions that the two executed were, from 0 to 1, averaged over calls on the same
  // input.
  std::optional<double> traceSimilarity;

  bool hasCaveats() const { return !sides[0].caveats.empty() || !sides[1].caveats.empty(); }
  bool mapped() const { return failure == MappingFailure::None; }
  // Whether every input and output that matters has a partner.
  bool whole() const {
    const auto complete = [](const Side& side) {
      return side.unmatchedInputs.empty() && side.unmatchedOutputCount() == 0;
    };
    return mapped() && complete(sides[0]) && complete(sides[1]);
  }
  SABER_SERIALIZE(failure, workerFailure, mapping, inputs, outputs, sides, calls, agreed, distinctInputs,
                  distinctOutputs, fewestAnswers, agreement, beyondChance, readsInputs, searched, unstable,
                  outsideCallsDiffer, differInConstants, samples, witness, witnessInput, isWitnessAssumed,
                  isWitnessConfirmed, likeness, deeperWitness, agreeWhen, swap, proof, traceSimilarity)
};

}  // namespace saber::evidence
