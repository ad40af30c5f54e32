// The encoding of one call of a function: terms for everything that it does, as functions of its inputs.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "solver/code/normal_forms.h"
#include "solver/code/signature.h"
#include "solver/encoding/addresses.h"
#include "solver/encoding/memory.h"

namespace saber::solver {

// A function that a question is about.
struct Subject {
  Side side;
  NormalForms& forms;
  llvm::Function& function;
  const Signature& signature;
};

enum class Pointers : std::uint8_t {
  // Pointers may be null, invalid or equal, and a call may do anything. Only this is sound for a proof.
  Arbitrary,
  // Each pointer parameter has a buffer of its own, and calls change nothing. Any solution is then an input
  // that a worker can run.
  Separate,
};

struct Plan {
  Pointers pointers = Pointers::Arbitrary;
  // With a bound, loops and recursion are unrolled. Without one, each loop gets a LoopSummary.
  std::optional<unsigned> bound;
  // By the number of a summary: how many iterations are unrolled before it. Only for innermost loops.
  std::vector<unsigned> peeled;
};

// A call that is not followed into its callee. Calls are numbered as they happen. What a call returns and
// does to memory is an unknown function of its number, which the two sides share. That is only right if both
// make the same calls, so a proof has to show that too.
struct OpaqueCall {
  Term isMade;
  Term number;
  std::vector<Term> operands;      // the arguments, and then the callee
  std::vector<llvm::Type*> types;  // of the result, and then of the arguments
  Memory memory;
};

struct Access {
  Term isMade;
  Term address;
  Term size;
};

// A jump to the header of a loop.
struct LoopEdge {
  Term isTaken;
  Term hasOverflowed;  // at some earlier point of the call
  Term callCount;
  Memory memory;
};

// A phi of a loop's header, or a local array that the loop writes. For an array, `symbol` stands for its
// contents, and the other two terms are its byte at an arbitrary offset.
struct LoopVariable {
  Term symbol;
  Term onEntry;
  Term onRepeat;
  const llvm::Type* type = nullptr;  // null for an array
  std::uint64_t arraySize = 0;
};

// The body of the loop is encoded once, for an arbitrary iteration: each variable starts as a new symbol.
// The code after the loop takes that iteration to be the last.
struct LoopSummary {
  LoopEdge entry;
  LoopEdge repeat;
  std::vector<LoopVariable> variables;
  bool writesMemory = false;
  bool makesCalls = false;
};

struct Run {
  Term returns;
  Term fails;      // by a fault or an overflow
  Term overflows;  // the first failure is an overflow
  Term exceedsBound;
  Term result;    // no term for `void`
  Memory memory;  // on return, without private locals
  std::vector<OpaqueCall> calls;
  std::vector<Access> accesses;    // through pointers that are not known to be into a variable
  std::vector<LoopSummary> loops;  // in the order in which they are entered
  std::map<std::uint32_t, Term> takenBranches;
  bool callsItself = false;  // by an opaque call
};

// What all functions see on entry.
Memory initialMemory(Terms& terms);

// `form` is one of the subject's normal forms, and `parameters` holds the bits of each source parameter.
// Throws Refusal.
Run encodeCall(Terms& terms, Addresses& addresses, const Subject& subject, llvm::Function& form,
               llvm::ArrayRef<Term> parameters, const Plan& plan);

}  // namespace saber::solver
