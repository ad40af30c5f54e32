#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "instrument/plugin/probes/probes.h"

namespace saber::instrument {

void ProbeBuilder::moveBefore(llvm::Instruction* instruction) {
  SetInsertPoint(instruction);
  // Line 0 belongs to no statement, so a debugger does not stop in a probe.
  llvm::DISubprogram* source = instruction->getFunction()->getSubprogram();
  SetCurrentDebugLocation(source ? llvm::DILocation::get(Context, 0, 0, source) : nullptr);
}

llvm::BasicBlock* ProbeBuilder::onlyIf(llvm::Value* condition) {
  llvm::Instruction* end =
      llvm::SplitBlockAndInsertIfThen(condition, GetInsertPoint(), /*Unreachable=*/false,
                                      llvm::MDBuilder(Context).createUnlikelyBranchWeights());
  moveBefore(end);
  return end->getSuccessor(0);
}

llvm::BasicBlock* ProbeBuilder::onlyIfRecording() {
  return onlyIf(CreateIsNotNull(CreateLoad(getPtrTy(), &table_)));
}

llvm::Value* ProbeBuilder::callHook(std::size_t hook, llvm::Type* result,
                                    llvm::ArrayRef<llvm::Value*> arguments) {
  llvm::SmallVector<llvm::Type*> types;
  for (llvm::Value* argument : arguments) types.push_back(argument->getType());
  llvm::Value* callee = CreateLoad(getPtrTy(), offsetFrom(CreateLoad(getPtrTy(), &table_), hook));
  llvm::CallInst* call = CreateCall(llvm::FunctionType::get(result, types, false), callee, arguments);
  call->setDoesNotThrow();
  return call;
}

llvm::AllocaInst* ProbeBuilder::makeSlot(std::uint64_t size, llvm::Align alignment) {
  llvm::BasicBlock& entry = GetInsertBlock()->getParent()->getEntryBlock();
  return new llvm::AllocaInst(
      llvm::ArrayType::get(getInt64Ty(), llvm::divideCeil(size, sizeof(std::int64_t))), 0, nullptr, alignment,
      "", entry.begin());
}

llvm::Value* ProbeBuilder::offsetFrom(llvm::Value* address, std::uint64_t bytes) {
  return bytes == 0 ? address : CreateConstInBoundsGEP1_64(getInt8Ty(), address, bytes);
}

llvm::Instruction* endOfPrologue(llvm::Function& function) {
  // Clang gives the prologue no debug location.
  for (llvm::Instruction& instruction : function.getEntryBlock()) {
    if (instruction.getDebugLoc() && !isa<llvm::AllocaInst>(instruction)) return &instruction;
  }
  return function.getEntryBlock().getTerminator();
}

llvm::SmallVector<llvm::ReturnInst*> returnsOf(llvm::Function& function) {
  llvm::SmallVector<llvm::ReturnInst*> returns;
  for (llvm::BasicBlock& block : function) {
    if (auto* found = dyn_cast<llvm::ReturnInst>(block.getTerminator())) returns.push_back(found);
  }
  return returns;
}

}  // namespace saber::instrument
