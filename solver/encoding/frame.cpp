#include "solver/encoding/frame.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/IR/InstIterator.h>

#include "solver/code/markers.h"
#include "solver/encoding/operations.h"
#include "solver/refusal.h"

namespace saber::solver {
namespace {

// In simplified instructions.
constexpr unsigned kLargestFunction = 2'500;
constexpr unsigned kLargestRecursion = 200;
constexpr unsigned kMostCases = 300;

}  // namespace

Frame::Frame(Machine& machine, llvm::Function& function, unsigned depth)
    : machine_(machine), function_(function), depth_(depth), dominators_(function), loops_(dominators_) {
  require(function.getInstructionCount() <= kLargestFunction, Obstacle::TooLarge);
  llvm::ReversePostOrderTraversal<const llvm::Function*> order(&function);
  require(!llvm::containsIrreducibleCFG<const llvm::BasicBlock*>(order, loops_));
  order_.assign(order.begin(), order.end());
}

std::optional<Arrival> Frame::run(Arrival entry) {
  for (const auto [argument, value] : llvm::zip(function_.args(), entry.values)) values_[&argument] = value;
  entry.values.clear();
  arrivals_[order_.front()].push_back(std::move(entry));
  runBlocksOf(nullptr);
  return merge(std::move(returns_));
}

// Leaves out the header of `loop`. Null stands for the whole function.
void Frame::runBlocksOf(const llvm::Loop* loop) {
  for (const llvm::BasicBlock* block : order_) {
    const llvm::Loop* innermost = loops_.getLoopFor(block);
    if (innermost && innermost->getHeader() == block) {
      if (innermost->getParentLoop() == loop) runLoop(*innermost);
    } else if (innermost == loop) {
      if (std::optional<Arrival> arrival = takeArrival(*block)) runBlock(*block, std::move(*arrival));
    }
  }
}

std::optional<Arrival> Frame::takeArrival(const llvm::BasicBlock& block) {
  return merge(std::exchange(arrivals_[&block], {}));
}

void Frame::runBlock(const llvm::BasicBlock& block, Arrival here) {
  for (const auto [phi, value] : llvm::zip(block.phis(), here.values)) values_[&phi] = value;
  for (const llvm::Instruction& instruction : llvm::make_range(block.getFirstNonPHIIt(), block.end())) {
    if (instruction.isTerminator()) return runTerminator(instruction, here);
    if (!runInstruction(instruction, here)) return;
  }
}

// Returns false if no path goes on after the instruction.
bool Frame::runInstruction(const llvm::Instruction& instruction, Arrival& here) {
  if (const auto* call = dyn_cast<llvm::CallBase>(&instruction)) return runCall(*call, here);
  if (isa<llvm::AllocaInst>(instruction)) {
    require(cast<llvm::AllocaInst>(instruction).isStaticAlloca());
    return true;  // it gets its address when it is first used
  }
  const llvm::DataLayout& layout = function_.getDataLayout();
  Term value;
  if (const auto* pad = dyn_cast<llvm::LandingPadInst>(&instruction)) {
    // Which exceptions a handler for one type catches is not encoded.
    require(llvm::all_of(pad->operand_values(), llvm::IsaPred<llvm::ConstantPointerNull>));
    value = machine_.terms().apply(pad->getNumClauses() == 0 ? "unwinding" : "caught",
                                   bitsOf(pad->getType(), layout), {here.state.callCount});
  } else if (isa<llvm::LoadInst, llvm::StoreInst>(instruction)) {
    value = machine_.access(instruction, valuesOf(instruction.operands()), here.path.condition(), here.state);
  } else {
    value = encodeOperation(instruction, valuesOf(instruction.operands()), layout);
  }
  values_[&instruction] = value;
  return true;
}

bool Frame::runCall(const llvm::CallBase& call, Arrival& here) {
  if (llvm::Function* body = bodyToUnroll(call)) return recurse(call, *body, here);
  std::vector<Term> operands = valuesOf(call.args());
  Term result;
  Term throws = machine_.terms().truth(false);
  if (markerOf(call) != Marker::None) {
    result = machine_.marker(call, operands, here.path.condition(), here.state);
  } else if (isa<llvm::MemIntrinsic>(call) || call.isLifetimeStartOrEnd()) {
    machine_.access(call, operands, here.path.condition(), here.state);
  } else if (isPureCall(call)) {
    result = encodePureCall(machine_.terms(), call, operands);
  } else {
    require(call.getIntrinsicID() == llvm::Intrinsic::not_intrinsic && !call.hasOperandBundles());
    const auto* named = dyn_cast<llvm::GlobalValue>(call.getCalledOperand());
    operands.push_back(named ? machine_.addressOfCallee(*named) : valueOf(*call.getCalledOperand()));
    const Machine::CallOutcome outcome =
        machine_.call(call, std::move(operands), here.path.condition(), here.state);
    result = outcome.result;
    throws = outcome.throws;
  }
  values_[&call] = result;
  if (const auto* invoke = dyn_cast<llvm::InvokeInst>(&call)) {
    jump(*call.getParent(), *invoke->getNormalDest(), here, ~throws);
    jump(*call.getParent(), *invoke->getUnwindDest(), here, throws);
  }
  return true;
}

// Returns null unless the callee is a small recursive function that keeps nothing of its own in memory, and
// cannot throw into a handler of its caller.
llvm::Function* Frame::bodyToUnroll(const llvm::CallBase& call) {
  if (!machine_.plan().bound || !isa<llvm::CallInst>(call)) return nullptr;
  NormalForms& forms = machine_.subject().forms;
  llvm::Function* callee = forms.modules().definedCallee(call);
  if (!callee || callee->isVarArg() || callee->hasStructRetAttr() ||
      forms.totalSize(*callee) > 10 * kLargestRecursion)
    return nullptr;
  llvm::Function& body = forms.flattened(*callee);
  const auto callsCallee = [&](const llvm::Instruction& instruction) {
    return isa<llvm::CallInst>(instruction) &&
           forms.modules().definedCallee(cast<llvm::CallInst>(instruction)) == callee;
  };
  const bool isSuitable = body.getInstructionCount() <= kLargestRecursion &&
                          llvm::any_of(llvm::instructions(body), callsCallee) &&
                          llvm::none_of(llvm::instructions(body), llvm::IsaPred<llvm::AllocaInst>) &&
                          llvm::none_of(body.args(), std::mem_fn(&llvm::Argument::hasByValAttr));
  return isSuitable ? &forms.withClosedLoops(body) : nullptr;
}

bool Frame::recurse(const llvm::CallBase& call, llvm::Function& body, Arrival& here) {
  if (depth_ > *machine_.plan().bound) {
    machine_.exceedBound(here.path.condition());
    return false;
  }
  std::optional<Arrival> returned =
      Frame(machine_, body, depth_ + 1).run({here.path, here.state, valuesOf(call.args())});
  if (!returned) return false;
  // The path stays as it was, because the machine has recorded every way of not returning.
  here.state = std::move(returned->state);
  if (!returned->values.empty()) values_[&call] = returned->values.front();
  return true;
}

void Frame::runTerminator(const llvm::Instruction& terminator, Arrival& here) {
  const llvm::BasicBlock& from = *terminator.getParent();
  if (const auto* branch = dyn_cast<llvm::BranchInst>(&terminator)) {
    const Term condition =
        branch->isConditional() ? valueOf(*branch->getCondition()) : machine_.terms().truth(true);
    jump(from, *branch->getSuccessor(0), here, condition);
    if (branch->isConditional()) jump(from, *branch->getSuccessor(1), here, ~condition);
  } else if (const auto* choice = dyn_cast<llvm::SwitchInst>(&terminator)) {
    require(choice->getNumCases() <= kMostCases, Obstacle::TooLarge);
    for (const auto& way : choice->cases()) {
      const Term matches = equal(valueOf(*choice->getCondition()), valueOf(*way.getCaseValue()));
      jump(from, *way.getCaseSuccessor(), here, matches);
      here.path = here.path.then(~matches);
    }
    jump(from, *choice->getDefaultDest(), here, machine_.terms().truth(true));
  } else if (isa<llvm::ReturnInst>(terminator)) {
    returns_.push_back({here.path, here.state, valuesOf(terminator.operands())});
  } else if (isa<llvm::InvokeInst>(terminator)) {
    runCall(cast<llvm::CallBase>(terminator), here);
  } else if (isa<llvm::ResumeInst>(terminator)) {
    machine_.call(terminator, valuesOf(terminator.operands()), here.path.condition(), here.state);
  } else {
    require(isa<llvm::UnreachableInst>(terminator));
    machine_.fail(here.path.condition());
  }
}

void Frame::jump(const llvm::BasicBlock& from, const llvm::BasicBlock& to, const Arrival& here,
                 Term condition) {
  Arrival arrival{here.path.then(condition), here.state, {}};
  if (machine_.isRunning(arrival.path.condition())->isZero()) return;
  for (const llvm::PHINode& phi : to.phis())
    arrival.values.push_back(valueOf(*phi.getIncomingValueForBlock(&from)));
  arrivals_[&to].push_back(std::move(arrival));
}

Term Frame::valueOf(const llvm::Value& value) {
  if (const auto* constant = dyn_cast<llvm::Constant>(&value)) return machine_.constants().encode(*constant);
  if (isa<llvm::AllocaInst>(value)) return machine_.addressOf(value);
  const Term known = values_.lookup(&value);
  require(known.exists());
  return known;
}

std::vector<Term> Frame::valuesOf(llvm::iterator_range<const llvm::Use*> operands) {
  std::vector<Term> values;
  for (const llvm::Use& operand : operands) values.push_back(valueOf(*operand));
  return values;
}

}  // namespace saber::solver
