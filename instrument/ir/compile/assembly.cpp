// Handles inline assembly that makes a system call or reads the thread's control block. The usual forms are
// replaced by safe code, and the rest must not run.
#include <llvm/IR/InlineAsm.h>
#include <llvm/Support/Regex.h>

#include <array>

#include "instrument/ir/compile/probes.h"
#include "instrument/ir/compile/steps.h"

namespace saber::ir {
namespace {

// A C library keeps errno in its thread's control block. A zeroed global replaces that block.
bool lowerThreadPointer(llvm::CallBase& call, const llvm::InlineAsm& code) {
  constexpr std::uint64_t kThreadBlockSize = 1024;
  static const llvm::Regex kOwnAddress(R"(^ *movq? +%fs:0, *\$0 *$)");
  if (!call.getType()->isIntOrPtrTy() || !kOwnAddress.match(code.getAsmString())) return false;
  llvm::Type* bytes = llvm::ArrayType::get(llvm::Type::getInt8Ty(call.getContext()), kThreadBlockSize);
  auto* block =
      cast<llvm::GlobalVariable>(call.getModule()->getOrInsertGlobal("__saber_thread_block", bytes));
  block->setInitializer(llvm::Constant::getNullValue(bytes));
  block->setLinkage(llvm::GlobalValue::WeakAnyLinkage);
  block->setAlignment(llvm::Align(64));
  call.replaceAllUsesWith(llvm::CastInst::CreatePointerCast(block, call.getType(), "", call.getIterator()));
  call.eraseFromParent();
  return true;
}

// The registers of the system call's number and of its six arguments. The result comes back in the first.
constexpr std::array<llvm::StringLiteral, 7> kKernelRegisters = {"ax", "di", "si", "dx", "10", "8", "9"};
using KernelOperands = std::array<llvm::Value*, kKernelRegisters.size()>;

std::size_t kernelRegisterOf(llvm::StringRef constraint) {
  if (constraint == "0") return 0;  // tied to the result
  if (!constraint.consume_front("{") || !constraint.consume_back("}")) return kKernelRegisters.size();
  return llvm::find(kKernelRegisters, constraint.ltrim("re")) - kKernelRegisters.begin();
}

std::optional<KernelOperands> kernelOperandsOf(const llvm::CallBase& call, const llvm::InlineAsm& code) {
  KernelOperands operands{};
  unsigned argument = 0;
  for (const llvm::InlineAsm::ConstraintInfo& constraint : code.ParseConstraints()) {
    if (constraint.Type == llvm::InlineAsm::isClobber) continue;
    if (constraint.isIndirect || constraint.Codes.size() != 1) return std::nullopt;
    const std::size_t index = kernelRegisterOf(constraint.Codes[0]);
    const bool isInput = constraint.Type == llvm::InlineAsm::isInput;
    if (index >= (isInput ? operands.size() : 1)) return std::nullopt;
    if (!isInput) continue;
    operands[index] = call.getArgOperand(argument++);
    if (!operands[index]->getType()->isIntOrPtrTy()) return std::nullopt;
  }
  return operands[0] ? std::optional(operands) : std::nullopt;
}

bool lowerSystemCall(llvm::CallBase& call, const llvm::InlineAsm& code) {
  llvm::Type* result = call.getType();
  if (!isa<llvm::CallInst>(call) || llvm::StringRef(code.getAsmString()).trim() != "syscall" ||
      !(result->isIntOrPtrTy() || result->isVoidTy()))
    return false;
  std::optional<KernelOperands> operands = kernelOperandsOf(call, code);
  if (!operands) return false;
  ProbeBuilder builder(&call);
  llvm::Type* word = builder.getInt64Ty();
  for (llvm::Value*& operand : *operands) {
    operand = !operand                            ? builder.getInt64(0)
              : operand->getType()->isPointerTy() ? builder.CreatePtrToInt(operand, word)
                                                  : builder.CreateSExtOrTrunc(operand, word);
  }
  llvm::Value* answer = builder.call("__saber_system_call", *operands, word);
  if (!result->isVoidTy()) {
    call.replaceAllUsesWith(result->isPointerTy() ? builder.CreateIntToPtr(answer, result)
                                                  : builder.CreateSExtOrTrunc(answer, result));
  }
  call.eraseFromParent();
  return true;
}

// There is no other thread to end a spin loop, and each `pause` takes as long as a hundred units of fuel, so
// it is dropped.
bool dropPause(llvm::CallBase& call, const llvm::InlineAsm& code) {
  static const llvm::Regex kPause(R"(^[[:space:]]*(pause|rep;? *nop)[[:space:];]*$)");
  if (!isa<llvm::CallInst>(call) || !call.getType()->isVoidTy() || !kPause.match(code.getAsmString()))
    return false;
  call.eraseFromParent();
  return true;
}

}  // namespace

bool lowerKnownAssembly(llvm::CallBase& call) {
  const auto* code = dyn_cast<llvm::InlineAsm>(call.getCalledOperand());
  return code && (lowerThreadPointer(call, *code) || lowerSystemCall(call, *code) || dropPause(call, *code));
}

std::optional<abi::Stop> whyAssemblyIsForbidden(const llvm::CallBase& call, Assembly assembly) {
  const auto* code = dyn_cast<llvm::InlineAsm>(call.getCalledOperand());
  if (!code || code->getAsmString().empty()) return std::nullopt;
  static const llvm::Regex kSystemCall(R"(syscall|sysenter|int[[:space:]]+\$*(0x80|128|80h))",
                                       llvm::Regex::IgnoreCase);
  static const llvm::Regex kSegment(R"(%[fg]s|[fg]s:|[fg]sbase)", llvm::Regex::IgnoreCase);
  if (kSegment.match(code->getAsmString())) return abi::Stop::ThreadPointer;
  if (assembly == Assembly::Stop || kSystemCall.match(code->getAsmString())) return abi::Stop::SystemCall;
  return std::nullopt;
}

}  // namespace saber::ir
