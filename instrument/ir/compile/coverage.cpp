// The probes that guide input generation: branch counters and the operands of comparisons.
#include <llvm/IR/InstIterator.h>

#include "instrument/ir/compile/probes.h"
#include "instrument/ir/compile/steps.h"

namespace saber::ir {
namespace {

bool isObservable(const llvm::Type* type) {
  return type->isIntegerTy() && type->getIntegerBitWidth() > 1 && type->getIntegerBitWidth() <= 64;
}

void observe(llvm::CmpInst& comparison) {
  ProbeBuilder builder(&comparison);
  llvm::Value* left = comparison.getOperand(0);
  llvm::Value* right = comparison.getOperand(1);
  if (isObservable(left->getType())) {
    const auto widen = [&](llvm::Value* value) {
      return builder.CreateIntCast(value, builder.getInt64Ty(), !comparison.isUnsigned());
    };
    builder.call("saber.compare",
                 {widen(left), widen(right), builder.getInt32(left->getType()->getIntegerBitWidth())});
  } else if (left->getType()->isFloatTy() || left->getType()->isDoubleTy() ||
             left->getType()->isX86_FP80Ty()) {
    builder.call("saber.compare_real", {builder.CreateFPCast(left, builder.getDoubleTy()),
                                        builder.CreateFPCast(right, builder.getDoubleTy())});
  }
}

void observe(llvm::SwitchInst& choice) {
  llvm::Value* value = choice.getCondition();
  if (!isObservable(value->getType()) || choice.getNumCases() == 0) return;
  std::vector<std::int64_t> cases;
  for (const auto& each : choice.cases()) cases.push_back(each.getCaseValue()->getSExtValue());
  ProbeBuilder builder(&choice);
  builder.call("saber.compare_cases",
               {builder.CreateSExt(value, builder.getInt64Ty()),
                makeTable(*choice.getModule(), llvm::ConstantDataArray::get(choice.getContext(), cases)),
                builder.getInt64(cases.size()), builder.getInt32(value->getType()->getIntegerBitWidth())});
}

// Returns an insertion point that runs exactly when `from` branches to its successor number `way`.
llvm::Instruction* placeOnEdge(llvm::Instruction& from, unsigned way) {
  llvm::BasicBlock* to = from.getSuccessor(way);
  if (to->getSinglePredecessor()) return &*to->getFirstInsertionPt();
  auto* edge = llvm::BasicBlock::Create(from.getContext(), "", from.getFunction(), to);
  llvm::Instruction* jump = llvm::BranchInst::Create(to, edge);
  jump->setMetadata(kProbeMark, llvm::MDNode::get(from.getContext(), {}));
  for (llvm::PHINode& phi : to->phis()) phi.setIncomingBlock(phi.getBasicBlockIndex(from.getParent()), edge);
  from.setSuccessor(way, edge);
  return jump;
}

}  // namespace

llvm::Constant* countBranches(llvm::Function& function, const ControlFlow& flow) {
  llvm::LLVMContext& context = function.getContext();
  std::size_t count = 0;
  for (const Decision& decision : flow.decisions) count += decision.ways.size();
  if (count == 0) return llvm::ConstantPointerNull::get(llvm::PointerType::getUnqual(context));

  llvm::Type* counter = llvm::ArrayType::get(llvm::Type::getInt8Ty(context), sizeof(abi::BranchCounter));
  llvm::GlobalVariable* counters =
      makeTable(*function.getParent(), llvm::Constant::getNullValue(llvm::ArrayType::get(counter, count)),
                /*isConstant=*/false);
  const auto counterAt = [&](std::size_t index) {
    return llvm::ConstantExpr::getGetElementPtr(
        counter, counters, llvm::ConstantInt::get(llvm::Type::getInt64Ty(context), index));
  };
  std::size_t next = 0;
  for (const Decision& decision : flow.decisions) {
    if (decision.at->isTerminator() && decision.at->getNumSuccessors() > 1) {
      for (unsigned way = 0; way < decision.ways.size(); ++way) {
        ProbeBuilder(placeOnEdge(*decision.at, way)).call("saber.branch", {counterAt(next + way)});
      }
    } else {
      ProbeBuilder builder(decision.at);
      builder.call("saber.branch",
                   {builder.CreateSelect(decision.condition, counterAt(next), counterAt(next + 1))});
    }
    next += decision.ways.size();
  }
  return counters;
}

void observeComparisons(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (isProbe(instruction)) continue;
    if (auto* comparison = dyn_cast<llvm::CmpInst>(&instruction)) observe(*comparison);
    if (auto* choice = dyn_cast<llvm::SwitchInst>(&instruction)) observe(*choice);
  }
}

}  // namespace saber::ir
