// The protocol of `saber-solver REQUEST_FILE ANSWER_FILE`, which proves that two functions behave the same,
// or finds inputs that tell them apart or that take a branch. docs/proofs.md says what a proof assumes.
//
// Both files are in the encoding of core/wire.h. The request is a Request. The answer is a vector of
// Equivalence or of BranchAnswer, with one item for each pair or branch of the request. If the request is
// bad, the program prints one line on stderr and exits with status 1. Z3 can overrun its limit, so the caller
// should also set a time limit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/serialize.h"
#include "core/value.h"
#include "evidence/named_input.h"
#include "evidence/proof.h"

namespace saber::solver {

// The paths of bitcode files, as `saber-ir describe` writes them. The first defines the functions that are
// asked about. The others define their callees and globals. What none of them defines is compared by name.
using ModulePaths = std::vector<std::string>;

// Positions among the parameters that the source declares. `this` is not counted; it pairs with `this`.
struct ParameterPair {
  std::uint32_t first = 0;
  std::uint32_t second = 0;
  SABER_SERIALIZE(first, second)
};

// How much work a question may take.
enum class Effort : std::uint8_t {
  Matching,  // only looks for identical code
  Quick,     // for one of the many questions about a whole project
  Usual,
  Full,  // for what the user asked about
};

struct FunctionPair {
  std::string firstSymbol;
  std::string secondSymbol;
  std::vector<ParameterPair> parameters;  // a parameter that is not listed may have any value
  Effort effort = Effort::Full;
  SABER_SERIALIZE(firstSymbol, secondSymbol, parameters, effort)
};

struct EquivalenceRequest {
  ModulePaths firstModules;
  ModulePaths secondModules;
  std::vector<FunctionPair> pairs;  // each has a budget of its own
  SABER_SERIALIZE(firstModules, secondModules, pairs)
};

struct BranchRequest {
  ModulePaths modules;
  std::string symbol;
  std::vector<std::uint32_t> branches;  // positions in saber::Function::branches
  Effort effort = Effort::Full;
  SABER_SERIALIZE(modules, symbol, branches, effort)
};

using Request = std::variant<EquivalenceRequest, BranchRequest>;

// Why a question has no answer.
enum class Obstacle : std::uint8_t {
  None,
  Signature,    // a parameter or result cannot be encoded, or cannot be converted to its partner
  Unsupported,  // the code has an instruction that the encoder does not know
  TooLarge,     // the code, or its formula, has too many parts
  SolverLimit,  // Z3 used up its budget
  LoopBound,    // no input was found within the number of iterations that was tried
  NoModel,      // only aliased arguments, invalid pointers or the effects of calls may give such an input
};

struct Input {
  evidence::AccessPath path;
  Value value;

  bool operator==(const Input&) const = default;
  SABER_SERIALIZE(path, value)
};

// Values for some of a function's ports. It is only a suggestion until a worker has run it. The solver
// does not know whether a pointer stands for a string, an array with a length, or one object. So it gives one
// model for each reading.
using Model = std::vector<Input>;

// Returns the model in the form that a job takes as a seed.
inline Value namedInputOf(const Model& model) {
  evidence::CallRecord call;
  for (const Input& input : model) {
    call.inputs.push_back({.path = input.path});
    call.inputs.back().value.value = input.value;
  }
  return evidence::namedInputOf(call);
}

using ProofKind = evidence::Proof::Kind;

struct Proof {
  ProofKind kind = ProofKind::Identical;
  // If set, the proof holds only for calls in which no loop repeats, and no recursion nests, more often.
  std::optional<std::uint32_t> bound;
  // If false, the proof holds only for calls in which neither function overflows.
  bool coversOverflow = true;

  bool operator==(const Proof&) const = default;
  SABER_SERIALIZE(kind, bound, coversOverflow)
};

enum class Difference : std::uint8_t {
  Outputs,   // neither function fails
  Fault,     // one of them faults
  Overflow,  // one of them overflows
};

struct Counterexample {
  Difference difference = Difference::Outputs;
  std::vector<Model> models;  // for the first function
  SABER_SERIALIZE(difference, models)
};

// With a proof, the only possible counterexample is an overflow that the proof does not cover.
struct Equivalence {
  std::optional<Proof> proof;
  std::vector<Counterexample> counterexamples;
  Obstacle obstacle = Obstacle::None;  // set if there is no proof, and no counterexample besides an overflow
  SABER_SERIALIZE(proof, counterexamples, obstacle)
};

enum class Reachability : std::uint8_t { Unknown, Reachable, Dead };

struct BranchAnswer {
  Reachability reachability = Reachability::Unknown;
  std::vector<Model> models;           // if Reachable
  Obstacle obstacle = Obstacle::None;  // if Unknown
  SABER_SERIALIZE(reachability, models, obstacle)
};

}  // namespace saber::solver
