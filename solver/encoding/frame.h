// Encodes one activation of a function. It visits each block once, after all its predecessors, with their
// paths merged. A loop is visited once for each unrolled iteration, or once for its summary.
#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

#include "solver/encoding/paths.h"

namespace saber::solver {

class Frame {
public:
  // The function's loops must be closed (see NormalForms). `depth` counts the frames below this one.
  Frame(Machine& machine, llvm::Function& function, unsigned depth);

  // The values of `entry` are the arguments. Returns nothing if no path returns.
  std::optional<Arrival> run(Arrival entry);

private:
  // frame.cpp
  void runBlocksOf(const llvm::Loop* loop);
  void runBlock(const llvm::BasicBlock& block, Arrival here);
  bool runInstruction(const llvm::Instruction& instruction, Arrival& here);
  bool runCall(const llvm::CallBase& call, Arrival& here);
  bool recurse(const llvm::CallBase& call, llvm::Function& body, Arrival& here);
  llvm::Function* bodyToUnroll(const llvm::CallBase& call);
  void runTerminator(const llvm::Instruction& terminator, Arrival& here);
  void jump(const llvm::BasicBlock& from, const llvm::BasicBlock& to, const Arrival& here, Term condition);
  std::optional<Arrival> takeArrival(const llvm::BasicBlock& block);
  Term valueOf(const llvm::Value& value);
  std::vector<Term> valuesOf(llvm::iterator_range<const llvm::Use*> operands);

  // loops.cpp
  void runLoop(const llvm::Loop& loop);
  std::optional<Arrival> runIteration(const llvm::Loop& loop, Arrival start);
  void summarise(const llvm::Loop& loop, Arrival entry);

  Machine& machine_;
  llvm::Function& function_;
  unsigned depth_;
  llvm::DominatorTree dominators_;
  llvm::LoopInfo loops_;
  std::vector<const llvm::BasicBlock*> order_;
  llvm::DenseMap<const llvm::Value*, Term> values_;  // from the latest iteration
  llvm::DenseMap<const llvm::BasicBlock*, std::vector<Arrival>> arrivals_;
  std::vector<Arrival> returns_;
};

}  // namespace saber::solver
