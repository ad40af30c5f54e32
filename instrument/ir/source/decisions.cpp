#include "instrument/ir/source/decisions.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/IntrinsicInst.h>

#include "instrument/ir/source/call_abi.h"
#include "instrument/ir/source/inventory.h"

// Release builds of clang discard the names of blocks, so everything here is recognised by the structure of
// the IR.
namespace saber::ir {
namespace {

// Returns the value as a phi if it is the result of && or ||, and otherwise null.
llvm::PHINode* asLogicalValue(llvm::Value* value) {
  auto* phi = dyn_cast<llvm::PHINode>(value);
  if (!phi || !phi->getType()->isIntegerTy(1)) return nullptr;
  const bool shortCircuits = llvm::any_of(phi->blocks(), [](const llvm::BasicBlock* from) {
    return from->getTerminator()->getNumSuccessors() == 2;
  });
  return shortCircuits ? phi : nullptr;
}

// All of a macro's expansion has the line and column of its name.
bool inOneMacro(const llvm::Instruction& one, const llvm::Instruction& other) {
  const llvm::DebugLoc& here = one.getDebugLoc();
  const llvm::DebugLoc& there = other.getDebugLoc();
  return here && there && here.getLine() == there.getLine() && here.getCol() == there.getCol();
}

class DecisionFinder {
public:
  explicit DecisionFinder(llvm::Function& function)
      : function_(function), objectSlot_(objectSlotOf(function)) {
    for (const Variable& variable : variablesOf(function)) named_.insert(variable.storage);
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      if (!isAssertionFailure(instruction)) continue;
      for (llvm::BasicBlock* from : llvm::predecessors(instruction.getParent())) {
        if (inOneMacro(*from->getTerminator(), instruction)) markAssertion(*from);
      }
    }
  }

  ControlFlow find() {
    const auto live = liveBlocks();
    for (llvm::Instruction& instruction : llvm::instructions(function_)) {
      if (!live.contains(instruction.getParent())) continue;
      if (auto* phi = asLogicalValue(&instruction)) visitLogicalValue(*phi);
      if (!isWritten(instruction)) continue;
      if (auto* branch = dyn_cast<llvm::BranchInst>(&instruction); branch && branch->isConditional()) {
        visitCondition(*branch, branch->getCondition());
      } else if (auto* choice = dyn_cast<llvm::SwitchInst>(&instruction)) {
        visitSwitch(*choice);
      } else if (auto* select = dyn_cast<llvm::SelectInst>(&instruction)) {
        // Clang makes a select of ?: only when both results are constants.
        if (isa<llvm::Constant>(select->getTrueValue()) && isa<llvm::Constant>(select->getFalseValue()) &&
            select->getCondition()->getType()->isIntegerTy()) {
          visitCondition(*select, select->getCondition());
        }
      }
    }
    return std::move(flow_);
  }

private:
  // Macros leave code behind conditions that are constant.
  llvm::SmallPtrSet<const llvm::BasicBlock*, 32> liveBlocks() const {
    llvm::SmallPtrSet<const llvm::BasicBlock*, 32> live;
    for (std::vector<const llvm::BasicBlock*> open{&function_.getEntryBlock()}; !open.empty();) {
      const llvm::BasicBlock* block = open.back();
      open.pop_back();
      if (!live.insert(block).second) continue;
      const auto* branch = dyn_cast<llvm::BranchInst>(block->getTerminator());
      const auto* known =
          branch && branch->isConditional() ? dyn_cast<llvm::ConstantInt>(branch->getCondition()) : nullptr;
      if (known) {
        open.push_back(branch->getSuccessor(known->isZero() ? 1 : 0));
      } else {
        llvm::append_range(open, llvm::successors(block));
      }
    }
    return live;
  }

  // An assertion states a contract, so its failing branch is not behaviour that needs covering.
  void markAssertion(llvm::BasicBlock& block) {
    auto* branch = dyn_cast<llvm::BranchInst>(block.getTerminator());
    if (!branch || !assertions_.insert(&block).second) return;
    const bool joinsOperands = isa<llvm::PHINode>(block.front());
    for (llvm::BasicBlock* from : llvm::predecessors(&block)) {
      if (!inOneMacro(*from->getTerminator(), *branch) && !joinsOperands) continue;
      const bool sharesAWay = llvm::any_of(llvm::successors(from), [&](llvm::BasicBlock* to) {
        return llvm::is_contained(llvm::successors(&block), to);
      });
      if (joinsOperands || sharesAWay) markAssertion(*from);
    }
  }

  bool isWritten(const llvm::Instruction& instruction) const {
    const llvm::DILocation* place = instruction.getDebugLoc();
    if (!place || place->getInlinedAt() || instruction.hasMetadata(llvm::LLVMContext::MD_nosanitize))
      return false;
    return !instruction.isTerminator() || !assertions_.contains(instruction.getParent());
  }

  // Whether the value is a flag that the compiler added: for a clean-up, a returned local, a static's
  // initialisation, a catch clause, a variable argument or a coroutine.
  bool isBookkeeping(const llvm::Value* value) const {
    if (const auto* call = dyn_cast<llvm::CallBase>(value)) {
      const llvm::StringRef name = call->getCalledOperand()->getName();
      return name == "__cxa_guard_acquire" || name.starts_with("llvm.eh.") || name.starts_with("llvm.coro.");
    }
    if (const auto* part = dyn_cast<llvm::ExtractValueInst>(value)) {
      return isa<llvm::AtomicCmpXchgInst>(part->getAggregateOperand());
    }
    const auto* load = dyn_cast<llvm::LoadInst>(value);
    if (!load) return false;
    const llvm::Value* from = load->getPointerOperand();
    if (const auto* field = dyn_cast<llvm::GetElementPtrInst>(from)) {
      const auto* record = dyn_cast<llvm::StructType>(field->getSourceElementType());
      return record && record->hasName() && record->getName() == "struct.__va_list_tag";
    }
    if (!isa<llvm::AllocaInst>(from)) return from->getName().starts_with("_ZGV");
    return !named_.contains(from) && llvm::all_of(from->users(), [](const llvm::User* user) {
      return isa<llvm::LoadInst>(user) ||
             (isa<llvm::StoreInst>(user) && isa<llvm::Constant>(user->getOperand(0)));
    });
  }

  // The user's code loads a variable again for each use. So a compared value that is used again later belongs
  // to the compiler's null check for a delete or a cast, or to a loop that builds or destroys an array.
  bool isUsedLater(const llvm::Value* value, const llvm::Instruction& comparison) const {
    const auto* definition = dyn_cast<llvm::Instruction>(value);
    if (!definition || isa<llvm::AllocaInst>(definition)) return false;
    if (isa<llvm::LoadInst>(definition) && definition->getOperand(0) == objectSlot_) return false;
    return llvm::any_of(definition->users(), [&](const llvm::User* user) {
      const llvm::BasicBlock* block = cast<llvm::Instruction>(user)->getParent();
      return isa<llvm::PHINode>(user) ||
             (block != definition->getParent() && block != comparison.getParent());
    });
  }

  bool isCompilerGenerated(const llvm::Value* condition) const {
    if (isa<llvm::Constant>(condition) || isBookkeeping(condition)) return true;
    const auto* comparison = dyn_cast<llvm::ICmpInst>(condition);
    return comparison && llvm::any_of(comparison->operand_values(), [&](const llvm::Value* operand) {
             return isBookkeeping(operand) || (comparison->getPredicate() == llvm::CmpInst::ICMP_EQ &&
                                               isUsedLater(operand, *comparison));
           });
  }

  void addTwoWays(llvm::Instruction& at, llvm::Value* condition) {
    if (asLogicalValue(condition)) return;  // its operands are decisions themselves
    const auto* computed = dyn_cast<llvm::Instruction>(condition);
    const llvm::DILocation* place = computed ? computed->getDebugLoc().get() : nullptr;
    if (!place || place->getLine() == 0) place = at.getDebugLoc();
    const std::uint32_t line = place ? place->getLine() : function_.getSubprogram()->getLine();
    const std::uint32_t column = place ? place->getColumn() : 0;
    flow_.decisions.push_back(
        {&at, condition, {{line, column, BranchKind::True}, {line, column, BranchKind::False}}});
  }

  void visitCondition(llvm::Instruction& at, llvm::Value* condition) {
    if (isCompilerGenerated(condition)) return;
    ++flow_.complexity;
    addTwoWays(at, condition);
  }

  void visitLogicalValue(llvm::PHINode& phi) {
    for (const llvm::Use& operand : phi.incoming_values()) {
      llvm::BasicBlock* from = phi.getIncomingBlock(operand);
      const auto* computed = dyn_cast<llvm::Instruction>(operand);
      if (!computed || !from->getSingleSuccessor() || assertions_.contains(from)) continue;
      if (isWritten(*computed)) addTwoWays(*from->getTerminator(), operand);
    }
  }

  void visitSwitch(llvm::SwitchInst& choice) {
    if (choice.getNumCases() == 0 || isCompilerGenerated(choice.getCondition())) return;
    flow_.complexity += choice.getNumCases();
    Decision decision{&choice, choice.getCondition(), {}};
    for (const llvm::BasicBlock* to : llvm::successors(&choice)) {
      const bool isDefault = decision.ways.empty();
      const llvm::DILocation* place = to->front().getDebugLoc();
      if (isDefault || !place || place->getLine() == 0) place = choice.getDebugLoc();
      decision.ways.push_back(
          {place->getLine(), place->getColumn(), isDefault ? BranchKind::Default : BranchKind::Case});
    }
    flow_.decisions.push_back(std::move(decision));
  }

  llvm::Function& function_;
  const llvm::Value* objectSlot_;
  llvm::SmallPtrSet<const llvm::Value*, 16> named_;
  llvm::SmallPtrSet<const llvm::BasicBlock*, 8> assertions_;
  ControlFlow flow_;
};

}  // namespace

ControlFlow controlFlowOf(llvm::Function& function) {
  if (function.getSubprogram()->isArtificial()) return {};
  return DecisionFinder(function).find();
}

}  // namespace saber::ir
