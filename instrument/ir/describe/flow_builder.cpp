#include "instrument/ir/describe/flow_builder.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>

#include <optional>

#include "instrument/ir/source/decisions.h"

namespace saber::ir {
namespace {

// Follows the code from one decision to the next. Branches that clang added, on the value of && or on the
// number of a clean-up, are resolved from the constants met on the way.
class SegmentWalk {
public:
  explicit SegmentWalk(const ControlFlow& flow) : flow_(flow) {}

  Stretch from(llvm::Instruction& first) {
    return walk(&first, {}).value_or(Stretch{{}, Destination::Abort});
  }

  Stretch after(const Decision& decision, unsigned way) {
    llvm::Instruction& at = *decision.at;
    if (!at.isTerminator()) return from(*at.getNextNode());
    const bool isValue = at.getNumSuccessors() == 1;
    if (isValue) known_[decision.condition] = llvm::ConstantInt::getBool(at.getContext(), way == 0);
    return enter(at.getParent(), at.getSuccessor(isValue ? 0 : way), {})
        .value_or(Stretch{{}, Destination::Abort});
  }

private:
  llvm::ConstantInt* valueOf(llvm::Value* value) const {
    auto* constant = dyn_cast<llvm::ConstantInt>(value);
    return constant ? constant : known_.lookup(value);
  }

  std::optional<Stretch> enter(llvm::BasicBlock* previous, llvm::BasicBlock* block, Stretch segment) {
    if (!seen_.insert(block).second) return std::nullopt;
    for (llvm::PHINode& phi : block->phis()) known_[&phi] = valueOf(phi.getIncomingValueForBlock(previous));
    return walk(&block->front(), std::move(segment));
  }

  std::optional<Stretch> walk(llvm::Instruction* at, Stretch segment) {
    for (;; at = at->getNextNode()) {
      const auto decision =
          llvm::find_if(flow_.decisions, [&](const Decision& other) { return other.at == at; });
      if (decision != flow_.decisions.end()) {
        segment.destination = Destination::Decision;
        segment.decision = decision - flow_.decisions.begin();
        return segment;
      }
      const bool acts = isa<llvm::StoreInst, llvm::CallBase, llvm::ReturnInst>(at);
      if (const llvm::DILocation* place = at->getDebugLoc();
          acts && place && place->getLine() != 0 && !place->getInlinedAt()) {
        if (!llvm::is_contained(segment.lines, place->getLine())) segment.lines.push_back(place->getLine());
      }
      if (auto* store = dyn_cast<llvm::StoreInst>(at))
        known_[store->getPointerOperand()] = valueOf(store->getValueOperand());
      if (auto* load = dyn_cast<llvm::LoadInst>(at)) known_[load] = known_.lookup(load->getPointerOperand());
      if (at->isTerminator()) return leave(*at, segment);
    }
  }

  std::optional<Stretch> leave(llvm::Instruction& last, Stretch segment) {
    llvm::SmallVector<llvm::BasicBlock*> next(llvm::successors(&last));
    if (auto* invoke = dyn_cast<llvm::InvokeInst>(&last)) next = {invoke->getNormalDest()};
    if (auto* branch = dyn_cast<llvm::BranchInst>(&last); branch && branch->isConditional()) {
      if (auto* truth = valueOf(branch->getCondition())) next = {branch->getSuccessor(truth->isZero())};
    }
    if (auto* choice = dyn_cast<llvm::SwitchInst>(&last)) {
      if (auto* number = valueOf(choice->getCondition()))
        next = {choice->findCaseValue(number)->getCaseSuccessor()};
    }
    if (next.empty()) {
      segment.destination = isa<llvm::ReturnInst>(last) ? Destination::Return : Destination::Abort;
      return segment;
    }
    // With several successors, as in an assertion, prefer the one that does not abort.
    std::optional<Stretch> found;
    for (llvm::BasicBlock* block : next) {
      if (auto onward = enter(last.getParent(), block, segment)) found = std::move(onward);
      if (found && found->destination != Destination::Abort) break;
    }
    return found;
  }

  const ControlFlow& flow_;
  llvm::DenseMap<const llvm::Value*, llvm::ConstantInt*> known_;
  llvm::SmallPtrSet<const llvm::BasicBlock*, 16> seen_;
};

}  // namespace

Flow flowOf(llvm::Function& function) {
  const ControlFlow control = controlFlowOf(function);
  Flow flow{SegmentWalk(control).from(function.front().front())};
  for (const Decision& decision : control.decisions) {
    for (unsigned way = 0; way < decision.ways.size(); ++way) {
      flow.decisionOf.push_back(flow.decisionLines.size());
      flow.ways.push_back(SegmentWalk(control).after(decision, way));
    }
    flow.decisionLines.push_back(decision.ways.front().line);
  }
  return flow;
}

}  // namespace saber::ir
