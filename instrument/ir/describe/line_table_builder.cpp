#include "instrument/ir/describe/line_table_builder.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

#include <map>
#include <set>

#include "instrument/ir/describe/code_graph.h"
#include "instrument/ir/source/decisions.h"

namespace saber::ir {
namespace {

// For inlined code, the line of the call. 0 if the instruction belongs to no line.
std::uint32_t sourceLineOf(const llvm::Instruction& instruction) {
  const llvm::DILocation* place = instruction.getDebugLoc();
  while (place && place->getInlinedAt()) place = place->getInlinedAt();
  return place ? place->getLine() : 0;
}

bool startsHandler(const llvm::Instruction& instruction) {
  const auto* call = dyn_cast<llvm::CallBase>(&instruction);
  const llvm::StringRef callee = call ? call->getCalledOperand()->getName() : "";
  return callee == "__cxa_begin_catch" || callee.starts_with("llvm.eh.typeid.for");
}

// All blocks but those that only destroy variables while an exception passes through.
std::set<const llvm::BasicBlock*> blocksWithoutUnwinding(const llvm::Function& function) {
  std::vector<const llvm::BasicBlock*> open{&function.front()};
  for (const llvm::BasicBlock& block : function) {
    if (llvm::any_of(block, startsHandler)) open.push_back(&block);
  }
  std::set<const llvm::BasicBlock*> blocks(open.begin(), open.end());
  while (!open.empty()) {
    const llvm::BasicBlock* block = open.back();
    open.pop_back();
    for (const llvm::BasicBlock* next : llvm::successors(block)) {
      if (!next->isLandingPad() && blocks.insert(next).second) open.push_back(next);
    }
  }
  return blocks;
}

class LineTableBuilder {
public:
  explicit LineTableBuilder(llvm::Function& function) : function_(function) {
    for (const Variable& variable : variablesOf(function))
      names_[variable.storage] = variable.source->getName();
    for (const Decision& decision : control_.decisions) decisions_.insert(decision.at);
  }

  LineTable build() {
    for (llvm::Instruction& instruction : llvm::instructions(function_)) {
      if (!counts(instruction)) continue;
      CodeLine& line = lines_[sourceLineOf(instruction)];
      line.line = sourceLineOf(instruction);
      line.hash = mix(line.hash, hashOf(instruction));
    }
    for (CodeLine* line : linesFrom(function_.front().front())) line->runsInEveryCall = true;
    std::uint32_t branch = 0;
    for (const Decision& decision : control_.decisions) {
      for (unsigned way = 0; way < decision.ways.size(); ++way, ++branch) addBranch(decision, way, branch);
    }
    LineTable table;
    for (auto& [number, line] : lines_) table.push_back(std::move(line));
    return table;
  }

private:
  // Leaves out what the compiler adds for the ends of scopes, which moves with every edit nearby.
  bool counts(const llvm::Instruction& instruction) const {
    if (sourceLineOf(instruction) == 0 || instruction.isLifetimeStartOrEnd() ||
        !blocks_.contains(instruction.getParent()))
      return false;
    if (isa<llvm::BranchInst, llvm::SwitchInst>(instruction))
      return decisions_.contains(&instruction) || isJump(instruction);
    return !isa<llvm::LandingPadInst, llvm::ResumeInst, llvm::UnreachableInst>(instruction);
  }

  // A `break`, `continue`, `goto` or `return` that is all that its block does.
  static bool isJump(const llvm::Instruction& instruction) {
    return instruction.getNumSuccessors() == 1 && !instruction.getPrevNode();
  }

  Hash hashOfOperand(const llvm::Use& operand) {
    if (const std::string meaning = layoutNames_.meaningOf(operand); !meaning.empty())
      return hashText(meaning);
    return hashOfValue(operand.get());
  }

  Hash hashOfValue(llvm::Value* value) {
    if (const auto name = names_.find(value); name != names_.end()) return hashText(name->second);
    if (const auto* integer = dyn_cast<llvm::ConstantInt>(value)) return mix(1, integer->getLimitedValue());
    if (const auto* real = dyn_cast<llvm::ConstantFP>(value))
      return mix(2, real->getValue().bitcastToAPInt().getLimitedValue());
    if (auto* global = dyn_cast<llvm::GlobalValue>(value)) {
      if (!isa<llvm::GlobalVariable>(global) || global->isDeclaration()) return hashText(global->getName());
      llvm::GlobalValue* const roots[] = {global};
      return mix(graph_.hash(roots), global->hasPrivateLinkage() ? 0 : hashText(global->getName()));
    }
    Hash hash = value->getValueID();
    if (auto* expression = dyn_cast<llvm::ConstantExpr>(value)) {
      for (llvm::Value* part : expression->operand_values()) hash = mix(hash, hashOfValue(part));
    }
    return hash;
  }

  Hash hashOf(llvm::Instruction& instruction) {
    if (isAssertionFailure(instruction)) return 0;
    Hash hash = mix(instruction.getOpcode(), instruction.getType()->getScalarSizeInBits());
    if (const auto* comparison = dyn_cast<llvm::CmpInst>(&instruction))
      hash = mix(hash, comparison->getPredicate());
    for (const llvm::Use& operand : instruction.operands()) hash = mix(hash, hashOfOperand(operand));
    // `!x` differs from `x`, and `break` from `continue`, only in where they lead.
    if (isa<llvm::BranchInst>(instruction)) {
      for (const llvm::BasicBlock* target : llvm::successors(&instruction))
        hash = mix(hash, target == instruction.getParent()->getNextNode());
      if (isJump(instruction)) hash = mix(hash, instruction.getSuccessor(0)->front().getOpcode());
    }
    return hash;
  }

  // The lines that run from `first` to the next decision, if no call throws or fails an assertion. Where
  // the compiler branches by itself, as between clean-ups, this follows every way.
  std::set<CodeLine*> linesFrom(llvm::Instruction& first) {
    std::set<CodeLine*> reached;
    std::set<const llvm::BasicBlock*> seen;
    for (std::vector<llvm::Instruction*> open{&first}; !open.empty();) {
      llvm::Instruction* at = open.back();
      open.pop_back();
      if (counts(*at)) reached.insert(&lines_.at(sourceLineOf(*at)));
      if (decisions_.contains(at)) continue;
      if (!at->isTerminator()) open.push_back(at->getNextNode());
      for (unsigned i = 0; at->isTerminator() && i < at->getNumSuccessors(); ++i) {
        llvm::BasicBlock* next = at->getSuccessor(i);
        if (!next->isLandingPad() && seen.insert(next).second) open.push_back(&next->front());
      }
    }
    return reached;
  }

  void addBranch(const Decision& decision, unsigned way, std::uint32_t branch) {
    llvm::Instruction& at = *decision.at;
    // The jump of `a && b` is on the operator's line, and the comparison on its own.
    std::set<std::uint32_t> conditionLines{decision.ways.front().line, sourceLineOf(at)};
    if (const auto* condition = dyn_cast<llvm::Instruction>(decision.condition))
      conditionLines.insert(sourceLineOf(*condition));
    for (const std::uint32_t number : conditionLines) {
      if (const auto line = lines_.find(number); line != lines_.end())
        line->second.branches.push_back(branch);
    }
    llvm::Instruction& next = at.isTerminator()
                                  ? at.getSuccessor(at.getNumSuccessors() == 1 ? 0 : way)->front()
                                  : *at.getNextNode();
    for (CodeLine* line : linesFrom(next)) line->reachedBy.push_back(branch);
  }

  llvm::Function& function_;
  std::set<const llvm::BasicBlock*> blocks_ = blocksWithoutUnwinding(function_);
  ControlFlow control_ = controlFlowOf(function_);
  Inventory inventory_{*function_.getParent()};
  LayoutNames layoutNames_{*function_.getParent()};
  CodeGraph graph_{inventory_, &layoutNames_};
  llvm::DenseMap<const llvm::Value*, llvm::StringRef> names_;
  std::set<const llvm::Instruction*> decisions_;
  std::map<std::uint32_t, CodeLine> lines_;
};

}  // namespace

LineTable lineTableOf(llvm::Function& function) {
  return LineTableBuilder(function).build();
}

}  // namespace saber::ir
