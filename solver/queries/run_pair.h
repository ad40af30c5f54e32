// Encodes a call of each of two functions on the same input, and builds the condition that they differ.
#pragma once

#include <array>

#include "solver/encoding/run.h"
#include "solver/queries/inputs.h"

namespace saber::solver {

struct SubjectPair {
  Subject first;
  Subject second;
  std::vector<ParameterPair> parameters;  // as pairParameters returns them
};

// Whether the two take the same types in the same order, and each parameter is paired with its own position.
bool arePairedByPosition(const SubjectPair& subjects);

// Everything that the encodings of one pair of normal forms share.
struct PairEncoder {
  Terms& terms;
  Addresses& addresses;
  const SubjectPair& subjects;
  std::array<llvm::Function*, 2> forms;
};

struct RunPair {
  // Throws Refusal.
  RunPair(const PairEncoder& encoder, const Plan& firstPlan, const Plan& secondPlan);

  Parameters parameters;  // of the first function
  Term isValidInput;
  Run first;
  Run second;
  // They end in different ways, make different calls, or return with different results or memory. Two
  // failures count as the same, whatever their kind.
  Term differs;

  Term eitherOverflows() const { return first.overflows | second.overflows; }
  Term eitherFails() const { return first.fails | second.fails; }
  Term eitherExceedsBound() const { return first.exceedsBound | second.exceedsBound; }
};

// Whether the memories differ at an address that is a free variable. So a formula with this condition is
// impossible only if they are equal everywhere. Do not use its negation as an assumption.
Term differAnywhere(Terms& terms, const Memory& one, const Memory& other);

}  // namespace saber::solver
