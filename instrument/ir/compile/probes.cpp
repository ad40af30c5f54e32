#include "instrument/ir/compile/probes.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <stdexcept>

namespace saber::ir {
namespace {

constexpr llvm::StringLiteral kOurPrefix = "saber.";

// !0 marks a load whose value stays the same during a call, and !1 a branch whose first target is the fast
// path.
constexpr llvm::StringLiteral kHelpers = R"(
@__saber_fuel = external global i64
@__saber_fast_limit = external global i64
@__saber_observing = external global i8
@__saber_intercepting = external global i8
declare ptr @__saber_callee(ptr, ptr, ptr) nounwind
declare void @__saber_expose(ptr, i32) nounwind
declare void @__saber_block(ptr, i64) nounwind
declare void @__saber_read(ptr, i64, ptr) nounwind
declare void @__saber_read_word(ptr, i64, ptr) nounwind
declare void @__saber_write(ptr, i64, ptr) nounwind
declare void @__saber_check_global(ptr, i64, ptr) nounwind
declare void @__saber_first_hit(ptr) nounwind
declare void @__saber_compare(i64, i64, i32) nounwind
declare void @__saber_compare_real(double, double) nounwind
declare void @__saber_stop(i32) nounwind noreturn
!0 = !{}
!1 = !{!"branch_weights", i32 100000, i32 1}

define void @saber.fuel(ptr %node, i64 %cost) nounwind {
  %fuel = load i64, ptr @__saber_fuel
  %left = sub i64 %fuel, %cost
  store i64 %left, ptr @__saber_fuel
  %enough = icmp sge i64 %left, 0
  br i1 %enough, label %done, label %slow, !prof !1
slow:
  call void @__saber_block(ptr %node, i64 %cost)
  br label %done
done:
  ret void
}

define void @saber.branch(ptr %counter) nounwind {
  %hits = load i32, ptr %counter
  %more = add i32 %hits, 1
  store i32 %more, ptr %counter
  %known = icmp ne i32 %hits, 0
  br i1 %known, label %done, label %slow, !prof !1
slow:
  call void @__saber_first_hit(ptr %counter)
  br label %done
done:
  ret void
}

define void @saber.stop_if(i1 zeroext %failed, i32 %why) nounwind {
  br i1 %failed, label %stop, label %done
stop:
  call void @__saber_stop(i32 %why)
  unreachable
done:
  ret void
}

define void @saber.compare(i64 %left, i64 %right, i32 %bits) nounwind {
  %observing = load i8, ptr @__saber_observing, !invariant.load !0
  %unseen = icmp eq i8 %observing, 0
  br i1 %unseen, label %done, label %slow, !prof !1
slow:
  call void @__saber_compare(i64 %left, i64 %right, i32 %bits)
  br label %done
done:
  ret void
}

define void @saber.compare_real(double %left, double %right) nounwind {
  %observing = load i8, ptr @__saber_observing, !invariant.load !0
  %unseen = icmp eq i8 %observing, 0
  br i1 %unseen, label %done, label %slow, !prof !1
slow:
  call void @__saber_compare_real(double %left, double %right)
  br label %done
done:
  ret void
}

define void @saber.compare_cases(i64 %value, ptr %cases, i64 %count, i32 %bits) nounwind {
entry:
  %observing = load i8, ptr @__saber_observing, !invariant.load !0
  %unseen = icmp eq i8 %observing, 0
  br i1 %unseen, label %done, label %each, !prof !1
each:
  %i = phi i64 [0, %entry], [%next, %each]
  %place = getelementptr i64, ptr %cases, i64 %i
  %case = load i64, ptr %place
  call void @__saber_compare(i64 %value, i64 %case, i32 %bits)
  %next = add i64 %i, 1
  %last = icmp eq i64 %next, %count
  br i1 %last, label %done, label %each
done:
  ret void
}

define ptr @saber.callee(ptr %callee, ptr %site, ptr %caller) nounwind {
  %intercepting = load i8, ptr @__saber_intercepting, !invariant.load !0
  %unseen = icmp eq i8 %intercepting, 0
  br i1 %unseen, label %done, label %slow, !prof !1
slow:
  %chosen = call ptr @__saber_callee(ptr %callee, ptr %site, ptr %caller)
  ret ptr %chosen
done:
  ret ptr %callee
}

define void @saber.expose(ptr %address, i32 %string) nounwind {
  %intercepting = load i8, ptr @__saber_intercepting, !invariant.load !0
  %unseen = icmp eq i8 %intercepting, 0
  br i1 %unseen, label %done, label %slow, !prof !1
slow:
  call void @__saber_expose(ptr %address, i32 %string)
  br label %done
done:
  ret void
}

define void @saber.inside(ptr %global, i64 %size, ptr %address) nounwind {
  %from = ptrtoint ptr %global to i64
  %to = ptrtoint ptr %address to i64
  %offset = sub i64 %to, %from
  %inside = icmp ult i64 %offset, %size
  br i1 %inside, label %done, label %slow, !prof !1
slow:
  call void @__saber_check_global(ptr %global, i64 %size, ptr %address)
  br label %done
done:
  ret void
}
)";

// {0} is the kind of access, {1} its bytes, {2} its bits, {3} the region's base, {4} the distance to the
// shadow and {5} the needed bit in every byte.
constexpr const char* kAccessHelper = R"(
define void @saber.{0}{1}(ptr %address, ptr %node) nounwind {{
  %number = ptrtoint ptr %address to i64
  %offset = sub i64 %number, {3}
  %limit = load i64, ptr @__saber_fast_limit, !invariant.load !0
  %inside = icmp ult i64 %offset, %limit
  br i1 %inside, label %look, label %slow, !prof !1
look:
  %place = add i64 %number, {4}
  %shadow = inttoptr i64 %place to ptr
  %rights = load i{2}, ptr %shadow, align 1
  %held = and i{2} %rights, {5}
  %allowed = icmp eq i{2} %held, {5}
  br i1 %allowed, label %done, label %slow, !prof !1
slow:
  call void @__saber_{0}(ptr %address, i64 {1}, ptr %node)
  br label %done
done:
  ret void
}
)";

std::string helperText() {
  std::string text = kHelpers.str();
  for (const auto& [kind, right] :
       {std::pair{"read", abi::kReadable}, {"read_word", abi::kReadable}, {"write", abi::kWritable}}) {
    for (const unsigned size : {1U, 2U, 4U, 8U}) {
      const std::uint64_t mask = llvm::APInt::getSplat(size * 8, llvm::APInt(8, right)).getZExtValue();
      text += llvm::formatv(kAccessHelper, kind, size, size * 8, abi::kRegionBase,
                            abi::kShadowBase - abi::kRegionBase, mask);
    }
  }
  return text;
}

bool isHelper(const llvm::Function* function) {
  return function && function->getName().starts_with(kOurPrefix);
}

void inlineHelpers(llvm::Function& function) {
  std::vector<llvm::CallInst*> calls;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* call = dyn_cast<llvm::CallInst>(&instruction);
    if (call && isHelper(call->getCalledFunction())) calls.push_back(call);
  }
  // Backwards, so that splitting a long block moves each instruction once.
  for (llvm::CallInst* call : llvm::reverse(calls)) {
    llvm::InlineFunctionInfo unused;
    llvm::InlineFunction(*call, unused);
  }
}

}  // namespace

ProbeBuilder::ProbeBuilder(llvm::Instruction* before)
    : IRBuilder(before->getContext(), llvm::ConstantFolder(),
                llvm::IRBuilderCallbackInserter([](llvm::Instruction* made) {
                  made->setMetadata(kProbeMark, llvm::MDNode::get(made->getContext(), {}));
                })) {
  SetInsertPoint(before);
  SetCurrentDebugLocation({});
}

llvm::CallInst* ProbeBuilder::call(const llvm::Twine& name, llvm::ArrayRef<llvm::Value*> arguments,
                                   llvm::Type* result) {
  llvm::SmallVector<llvm::Type*, 4> types;
  for (const llvm::Value* argument : arguments) types.push_back(argument->getType());
  auto* type = llvm::FunctionType::get(result ? result : getVoidTy(), types, false);
  llvm::CallInst* made =
      CreateCall(GetInsertBlock()->getModule()->getOrInsertFunction(name.str(), type), arguments);
  made->setDoesNotThrow();
  return made;
}

void ProbeBuilder::stop(abi::Stop why) {
  call("__saber_stop", {getInt32(static_cast<std::uint32_t>(why))})->setDoesNotReturn();
}

void ProbeBuilder::stopIf(llvm::Value* condition, abi::Stop why) {
  if (condition == getFalse()) return;
  call("saber.stop_if", {condition, getInt32(static_cast<std::uint32_t>(why))})
      ->addParamAttr(0, llvm::Attribute::ZExt);
}

llvm::GlobalVariable* makeTable(llvm::Module& module, llvm::Constant* contents, bool isConstant) {
  auto* table = new llvm::GlobalVariable(module, contents->getType(), isConstant,
                                         llvm::GlobalValue::PrivateLinkage, contents, kOurPrefix + "table");
  table->setAlignment(llvm::Align(alignof(void*)));
  return table;
}

bool isTable(const llvm::GlobalVariable& global) {
  return global.getName().starts_with("saber.table");
}

void defineHelpers(llvm::Module& module, Tier tier) {
  llvm::LLVMContext& context = module.getContext();
  context.setDiscardValueNames(false);  // the parser needs them
  llvm::SMDiagnostic error;
  std::unique_ptr<llvm::Module> helpers = llvm::parseAssemblyString(helperText(), error, context);
  context.setDiscardValueNames(true);
  if (!helpers) throw std::logic_error("the helpers do not parse: " + error.getMessage().str());
  helpers->setDataLayout(module.getDataLayout());
  if (llvm::Linker::linkModules(module, std::move(helpers), llvm::Linker::LinkOnlyNeeded)) {
    throw std::runtime_error("the module defines a symbol of saber's runtime");
  }
  if (tier == Tier::Optimised) {
    for (llvm::Function& function : module) inlineHelpers(function);
  }
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    if (!isHelper(&function)) continue;
    function.setLinkage(llvm::GlobalValue::InternalLinkage);
    if (function.use_empty()) function.eraseFromParent();
  }
}

}  // namespace saber::ir
