#include "solver/code/checks.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Local.h>

#include "instrument/ir/compile/steps.h"
#include "solver/code/markers.h"
#include "solver/code/objects.h"
#include "solver/refusal.h"

namespace saber::solver {
namespace {

constexpr llvm::StringLiteral kMathFunctions[] = {
    "acos", "acosh", "asin",      "asinh",  "atan", "atan2", "atanh", "cbrt",  "cos",  "cosh",  "erf",
    "erfc", "exp",   "exp2",      "expm1",  "fdim", "fmod",  "hypot", "ldexp", "log",  "log10", "log1p",
    "log2", "pow",   "remainder", "scalbn", "sin",  "sinh",  "sqrt",  "tan",   "tanh", "tgamma"};

// Their arguments say where in the source the call is, which changes whenever code moves.
constexpr llvm::StringLiteral kAborts[] = {"abort", "__assert_fail", "_ZSt21__glibcxx_assert_failPKciS0_S0_"};

bool isMathFunction(llvm::StringRef name) {
  return llvm::is_contained(kMathFunctions, name) ||
         (name.consume_back("f") && llvm::is_contained(kMathFunctions, name));
}

// saber refuses to run such an instruction. ir::normaliseBody would replace it, and the code after it, by a
// stop.
bool isMachineSpecific(const llvm::Instruction& instruction) {
  if (const auto* call = dyn_cast<llvm::CallBase>(&instruction)) {
    if (call->isInlineAsm() || call->getIntrinsicID() == llvm::Intrinsic::thread_pointer) return true;
  }
  return llvm::any_of(instruction.operand_values(), [](const llvm::Value* operand) {
    return operand->getType()->isPointerTy() && operand->getType()->getPointerAddressSpace() != 0;
  });
}

void markAccess(Marker marker, llvm::Value* address, llvm::Value* size, llvm::Instruction& before) {
  if (address->getType()->getPointerAddressSpace() != 0) return;
  llvm::IRBuilder<> builder(&before);
  insertMarker(marker, {address, builder.CreateZExtOrTrunc(size, builder.getInt64Ty())}, before);
}

void markAccess(Marker marker, llvm::Value* address, llvm::Type* type, llvm::Instruction& before) {
  const std::uint64_t size = before.getDataLayout().getTypeStoreSize(type);
  if (isa<llvm::AllocaInst>(address) && isWithinObject(*address, size, before.getDataLayout())) return;
  markAccess(marker, address, llvm::ConstantInt::get(llvm::Type::getInt64Ty(type->getContext()), size),
             before);
}

void markAccesses(llvm::Instruction& instruction) {
  if (llvm::Value* address = llvm::getLoadStorePointerOperand(&instruction)) {
    markAccess(isa<llvm::LoadInst>(instruction) ? Marker::Read : Marker::Write, address,
               llvm::getLoadStoreType(&instruction), instruction);
  } else if (auto* fill = dyn_cast<llvm::MemIntrinsic>(&instruction)) {
    if (auto* copy = dyn_cast<llvm::MemTransferInst>(fill))
      markAccess(Marker::Read, copy->getRawSource(), copy->getLength(), instruction);
    markAccess(Marker::Write, fill->getRawDest(), fill->getLength(), instruction);
  } else if (auto* call = dyn_cast<llvm::CallBase>(&instruction)) {
    for (unsigned i = 0; i < call->arg_size(); ++i) {
      if (call->isByValArgument(i))
        markAccess(Marker::Read, call->getArgOperand(i), call->getParamByValType(i), instruction);
    }
  }
}

// Clang folds an expression such as `1 << 40` to poison, which a pass may replace by whatever suits it.
void markUndefinedOperands(llvm::Instruction& instruction) {
  for (llvm::Use& operand : instruction.operands()) {
    llvm::Type* type = operand->getType();
    if (!isa<llvm::UndefValue>(operand) || type->isAggregateType() || type->isVectorTy()) continue;
    operand.set(insertUninitialised(type, instruction.getFunction()->getEntryBlock().front()));
  }
}

void replaceStop(llvm::CallBase& stop, llvm::Value* condition, const llvm::Value* reason) {
  const auto why = static_cast<abi::Stop>(cast<llvm::ConstantInt>(reason)->getZExtValue());
  insertMarker(why == abi::Stop::SignedOverflow ? Marker::OverflowIf : Marker::FaultIf, {condition}, stop);
  stop.eraseFromParent();
}

void rewriteCall(llvm::CallBase& call, Modules& modules, Errno errnoUse) {
  const auto* callee = dyn_cast<llvm::Function>(call.getCalledOperand());
  if (!callee || !modules.resolve(*callee).isDeclaration()) return;
  const llvm::StringRef name = callee->getName();
  llvm::IRBuilder<> builder(&call);
  if (name == "saber.stop_if") return replaceStop(call, call.getArgOperand(0), call.getArgOperand(1));
  if (name == "__saber_stop") return replaceStop(call, builder.getTrue(), call.getArgOperand(0));
  if (!isa<llvm::CallInst>(call)) return;
  if (llvm::is_contained(kAborts, name) && call.use_empty()) {
    insertMarker(Marker::FaultIf, {builder.getTrue()}, call);
    call.eraseFromParent();
  } else if (call.getIntrinsicID() == llvm::Intrinsic::fmuladd) {  // saber never fuses the two operations
    llvm::Value* product = builder.CreateFMul(call.getArgOperand(0), call.getArgOperand(1));
    call.replaceAllUsesWith(builder.CreateFAdd(product, call.getArgOperand(2)));
    call.eraseFromParent();
  } else if (name == "__errno_location" || (errnoUse == Errno::Ignored && isMathFunction(name))) {
    call.setDoesNotAccessMemory();
    call.setDoesNotThrow();
    call.addFnAttr(llvm::Attribute::WillReturn);
  }
}

// The body of a naked function has been replaced by a stop, so nothing is known about what it did.
bool hasLostItsBody(const llvm::Function& function) {
  const auto* call = dyn_cast<llvm::CallInst>(&function.getEntryBlock().front());
  return call && call->getCalledOperand()->getName() == "__saber_stop";
}

bool cannotFail(const llvm::Instruction& check) {
  const Marker marker = markerOf(check);
  if (marker == Marker::OverflowIf || marker == Marker::FaultIf) {
    const auto* condition = dyn_cast<llvm::ConstantInt>(check.getOperand(0));
    return condition && condition->isZero();
  }
  if (marker != Marker::Read && marker != Marker::Write) return false;
  const llvm::Value& address = *check.getOperand(0);
  const auto* size = dyn_cast<llvm::ConstantInt>(check.getOperand(1));
  if (!size || !isWithinObject(address, size->getZExtValue(), check.getDataLayout())) return false;
  const auto* global = dyn_cast_or_null<llvm::GlobalVariable>(baseOf(address));
  return marker == Marker::Read || !global || !global->isConstant();
}

}  // namespace

void insertChecks(llvm::Function& function, Modules& modules, Errno errnoUse) {
  require(!hasLostItsBody(function));
  llvm::stripDebugInfo(function);
  if (llvm::none_of(llvm::instructions(function), isMachineSpecific))
    ir::normaliseBody(function, ir::Assembly::Run);
  ir::checkArithmetic(function);
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    instruction.setMetadata(llvm::LLVMContext::MD_loop, nullptr);  // it may promise that the loop ends
    markUndefinedOperands(instruction);
    markAccesses(instruction);
    if (auto* call = dyn_cast<llvm::CallBase>(&instruction)) rewriteCall(*call, modules, errnoUse);
  }
  removeNeedlessChecks(function);
}

void removeNeedlessChecks(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    if (cannotFail(instruction)) instruction.eraseFromParent();
  }
}

bool isFullyChecked(const llvm::Function& function) {
  if (function.callsFunctionThatReturnsTwice() || function.isPresplitCoroutine()) return false;
  return llvm::none_of(llvm::instructions(function), [](const llvm::Instruction& instruction) {
    const bool canFail = instruction.isIntDivRem() || isa<llvm::FPToSIInst, llvm::FPToUIInst>(instruction) ||
                         (instruction.isShift() && !isa<llvm::Constant>(instruction.getOperand(1)));
    return isMachineSpecific(instruction) || instruction.getParent()->hasAddressTaken() ||
           (canFail && instruction.getType()->isVectorTy());
  });
}

bool isPureCall(const llvm::CallBase& call) {
  return isa<llvm::CallInst>(call) && !call.isInlineAsm() && call.doesNotAccessMemory() &&
         !call.mayHaveSideEffects();
}

}  // namespace saber::solver
