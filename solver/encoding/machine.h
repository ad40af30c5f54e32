// Encodes the effects of instructions: memory accesses, checks and calls. It records them in a Run. It knows
// nothing of control flow; the caller says under which condition each instruction runs.
//
// Instructions must be given in an order in which any one path meets them. Encoding goes on after a failure,
// with meaningless values, and `isRunning` tells whether the call has got this far.
#pragma once

#include <llvm/IR/IntrinsicInst.h>

#include <map>

#include "solver/encoding/constants.h"
#include "solver/encoding/run.h"

namespace saber::solver {

// Memory is split into regions. Each local whose address is private has one, and all else shares the first.
inline constexpr std::size_t kSharedRegion = 0;

struct State {
  Term callCount;
  std::vector<Memory> regions;
};

class Machine {
public:
  Machine(Terms& terms, Addresses& addresses, const Subject& subject, const Plan& plan);

  Terms& terms() const { return terms_; }
  const Subject& subject() const { return subject_; }
  const Plan& plan() const { return plan_; }
  const Constants& constants() const { return constants_; }
  Run& run() { return run_; }

  // Call this once, first. It gives a region to each private local of the function.
  State enter(const llvm::Function& function);
  // `object` is a local, a struct that is passed by value, or the place for the result.
  Term addressOf(const llvm::Value& object);
  std::size_t regionOf(const llvm::Value& pointer) const { return regions_.lookup(&pointer); }
  std::uint64_t sizeOfRegion(std::size_t region) const { return regionSizes_[region]; }

  Term isRunning(Term path) const { return path & ~(run_.fails | hasStopped_); }
  void fail(Term condition);
  void exceedBound(Term path);

  // Returns the instruction's value, if it has one. For a call, `operands` are only its arguments.
  Term access(const llvm::Instruction& instruction, llvm::ArrayRef<Term> operands, Term path, State& state);
  Term marker(const llvm::CallBase& call, llvm::ArrayRef<Term> arguments, Term path, const State& state);

  struct CallOutcome {
    Term result;
    Term throws;  // false unless the instruction is an invoke
  };
  // Also for `resume`. `operands` are the arguments, and then the address of the callee.
  CallOutcome call(const llvm::Instruction& instruction, std::vector<Term> operands, Term path, State& state);
  Term addressOfCallee(const llvm::GlobalValue& callee);

private:
  Term isAccessible(const llvm::CallBase& check, Term address, Term size, Term path, const State& state);
  Term isValidShared(llvm::StringRef permission, Term address, Term size, const State& state);
  llvm::SmallVector<const llvm::Value*, 2> objectsOf(const llvm::Value& pointer) const;
  Term offsetInRegion(const llvm::Value& pointer, Term address) const;
  Memory readableThrough(const llvm::Value& pointer, const State& state) const;

  Terms& terms_;
  Addresses& addresses_;
  const Subject& subject_;
  const Plan& plan_;
  Constants constants_;
  Run run_;
  Term hasStopped_;  // a call did not return, or the bound was exceeded
  llvm::DenseMap<const llvm::Value*, std::size_t> regions_;
  std::vector<std::uint64_t> regionSizes_{0};
  llvm::DenseMap<const llvm::Value*, Term> sharedLocals_;
  std::map<std::uint64_t, std::size_t> sharedLocalsBySize_;
};

// The memory of a private local whose contents the variable stands for.
Memory unknownLocal(Term contents);
// Shared memory after an opaque call, or at the start of an iteration. Each such point has its own version.
Memory unknownShared(Term version);

}  // namespace saber::solver
