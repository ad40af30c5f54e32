// Makes the result of a variadic call repeatable when the callee takes more arguments than it was given, as
// printf does with a generated format. Otherwise it would read whatever was left in the registers.
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "instrument/ir/compile/steps.h"

namespace saber::ir {
namespace {

constexpr std::size_t kRegistersForReals = 8;

// The last named argument is by convention the format or the count. A constant one fits the other arguments.
bool mayLackArguments(const llvm::CallBase& call) {
  const llvm::FunctionType* type = call.getFunctionType();
  return type->isVarArg() && type->getNumParams() > 0 && !isa<llvm::IntrinsicInst>(call) &&
         !call.isInlineAsm() && !call.isMustTailCall() &&
         !isa<llvm::Constant>(call.getArgOperand(type->getNumParams() - 1));
}

void appendZeros(llvm::CallBase& call) {
  llvm::IRBuilder<> builder(&call);
  llvm::SmallVector<llvm::Value*> arguments(call.args());
  arguments.append(abi::kVariadicWords, builder.getInt64(0));
  arguments.append(kRegistersForReals, llvm::ConstantFP::getZero(builder.getDoubleTy()));
  const llvm::FunctionCallee callee(call.getFunctionType(), call.getCalledOperand());
  llvm::CallBase* padded = nullptr;
  if (const auto* invoke = dyn_cast<llvm::InvokeInst>(&call)) {
    padded = builder.CreateInvoke(callee, invoke->getNormalDest(), invoke->getUnwindDest(), arguments);
  } else {
    padded = builder.CreateCall(callee, arguments);
  }
  padded->setCallingConv(call.getCallingConv());
  padded->setAttributes(call.getAttributes());
  padded->copyMetadata(call);
  call.replaceAllUsesWith(padded);
  call.eraseFromParent();
}

}  // namespace

void padVariadicCalls(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    auto* call = dyn_cast<llvm::CallBase>(&instruction);
    if (call && mayLackArguments(*call)) appendZeros(*call);
  }
}

}  // namespace saber::ir
