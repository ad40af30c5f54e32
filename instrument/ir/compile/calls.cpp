// Lets the runtime answer a call in place of its callee, and shows it the pointers that go to libstdc++.so.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include <cstring>

#include "instrument/ir/compile/probes.h"
#include "instrument/ir/compile/steps.h"

namespace saber::ir {
namespace {

using abi::CallOperand;
using abi::OperandKind;

constexpr std::size_t kMostArguments = 16;
constexpr std::size_t kMostParts = 24;
constexpr std::uint64_t kLargestVariable = UINT16_MAX;

// The kind is None if a value of the type does not travel in one ordinary register.
CallOperand scalarOperand(const llvm::Type* type) {
  if (type->isPointerTy()) return {.kind = OperandKind::Pointer};
  if (type->isIntegerTy(1)) return {.kind = OperandKind::Boolean, .size = 1};
  const auto size = static_cast<std::uint16_t>((type->getScalarSizeInBits() + 7) / 8);
  if (type->isIntegerTy() && size <= sizeof(std::uint64_t))
    return {.kind = OperandKind::Integer, .size = size};
  if (type->isFloatTy() || type->isDoubleTy()) return {.kind = OperandKind::Real, .size = size};
  return {};
}

void addParts(llvm::Type* type, CallOperand place, const llvm::DataLayout& layout,
              std::vector<CallOperand>& parts) {
  if (parts.size() == kMostParts) return;
  if (auto* record = dyn_cast<llvm::StructType>(type)) {
    const llvm::StringRef name = record->hasName() ? record->getName() : "";
    if (name == "class.std::__cxx11::basic_string") {
      parts.push_back({OperandKind::String, place.argument, 0, place.offset});
    } else if (!name.starts_with("class.std::")) {
      for (unsigned i = 0; i < record->getNumElements(); ++i) {
        CallOperand member = place;
        member.offset += layout.getStructLayout(record)->getElementOffset(i);
        addParts(record->getElementType(i), member, layout, parts);
      }
    }
  } else if (type->isArrayTy() && type->getArrayElementType()->isIntegerTy(8)) {
    const auto size = static_cast<std::uint16_t>(type->getArrayNumElements());
    if (size > 0) parts.push_back({OperandKind::Text, place.argument, size, place.offset});
  } else if (const CallOperand scalar = scalarOperand(type); scalar.kind != OperandKind::None) {
    parts.push_back({scalar.kind, place.argument, scalar.size, place.offset});
  }
}

// The type of the local variable, or of the memory for the result, whose address is this argument.
llvm::Type* variableBehind(const llvm::CallBase& call, unsigned argument) {
  if (llvm::Type* result = call.getParamStructRetType(argument)) return result;
  const auto* local = dyn_cast<llvm::AllocaInst>(call.getArgOperand(argument)->stripPointerCasts());
  return local && !local->isArrayAllocation() ? local->getAllocatedType() : nullptr;
}

// Returns the bytes of an abi::CallSite, or none if the runtime could not return the call's result.
std::string describeSite(const llvm::CallBase& call) {
  abi::CallSite site;
  std::memset(&site, 0, sizeof site);  // the padding too, since it goes into the object
  llvm::Type* result = call.getType();
  const llvm::ArrayRef<llvm::Type*> results =
      result->isStructTy() ? result->subtypes() : llvm::ArrayRef(result);
  if (results.size() > site.results.size()) return {};
  for (std::size_t i = 0; i < results.size() && !result->isVoidTy(); ++i) {
    site.results[i] = scalarOperand(results[i]);
    if (site.results[i].kind == OperandKind::None) return {};
  }
  const UseOfValue use = useOf(call);
  site.use = use.use;
  site.constant = use.constant;
  site.neverReturns = call.doesNotReturn();
  site.returnsInMemory = call.hasStructRetAttr();

  std::vector<CallOperand> arguments;
  std::vector<CallOperand> parts;
  for (unsigned i = 0; i < std::min<std::size_t>(call.arg_size(), kMostArguments); ++i) {
    CallOperand argument = scalarOperand(call.getArgOperand(i)->getType());
    if (argument.kind == OperandKind::None || call.isByValArgument(i)) break;
    llvm::Type* variable = argument.kind == OperandKind::Pointer ? variableBehind(call, i) : nullptr;
    if (variable && call.getDataLayout().getTypeAllocSize(variable) <= kLargestVariable) {
      argument.size = call.getDataLayout().getTypeAllocSize(variable);
      addParts(variable, {.argument = static_cast<std::uint8_t>(i)}, call.getDataLayout(), parts);
    }
    arguments.push_back(argument);
  }
  site.hasMoreArguments = arguments.size() < call.arg_size();
  site.argumentCount = arguments.size();
  site.partCount = parts.size();
  llvm::append_range(arguments, parts);
  return std::string(reinterpret_cast<const char*>(&site), sizeof site)
      .append(reinterpret_cast<const char*>(arguments.data()), arguments.size() * sizeof(CallOperand));
}

bool isInStandardLibrary(llvm::StringRef symbol) {
  return (symbol.consume_front("_ZNK") || symbol.consume_front("_ZN") || symbol.consume_front("_Z")) &&
         symbol.starts_with("S");
}

// Whether every worker has the function, so that its calls never need an answer.
bool isLanguageSupport(llvm::StringRef symbol) {
  return llvm::any_of(std::array{"saber.", "__saber_", "__cxa_", "_Unwind_", "_Znw", "_Zna", "_Zdl", "_Zda"},
                      [&](const char* prefix) { return symbol.starts_with(prefix); });
}

void exposeArguments(llvm::CallBase& call, llvm::StringRef symbol) {
  const bool isOfString = symbol.starts_with("_ZNSt7__cxx1112basic_stringIc") ||
                          symbol.starts_with("_ZNKSt7__cxx1112basic_stringIc");
  const unsigned object = call.hasStructRetAttr() ? 1 : 0;
  for (unsigned i = 0; i < call.arg_size(); ++i) {
    llvm::Value* argument = call.getArgOperand(i);
    if (!argument->getType()->isPointerTy()) continue;
    const llvm::Value* base = llvm::getUnderlyingObject(argument);
    const auto* global = dyn_cast<llvm::GlobalVariable>(base);
    if (global ? global->isConstant() : isa<llvm::AllocaInst, llvm::Constant>(base)) continue;
    ProbeBuilder builder(&call);
    builder.call("saber.expose", {argument, builder.getInt32(isOfString && i == object)});
  }
}

}  // namespace

void CallProbes::addTo(llvm::Function& function) {
  std::vector<llvm::CallBase*> calls;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* call = dyn_cast<llvm::CallBase>(&instruction);
    if (call && !isProbe(*call) && !isa<llvm::IntrinsicInst>(call) && !call->isInlineAsm() &&
        !call->isMustTailCall() && !call->hasFnAttr(llvm::Attribute::ReturnsTwice) &&
        call->getCallingConv() == llvm::CallingConv::C)
      calls.push_back(call);
  }
  for (llvm::CallBase* call : calls) {
    llvm::Function* callee = calleeOf(*call);
    if (callee && !inventory_.holds(callee)) {
      if (!callee->isDeclaration() || callee->isIntrinsic() || isLanguageSupport(callee->getName())) continue;
      if (isInStandardLibrary(callee->getName())) {
        exposeArguments(*call, callee->getName());
        continue;
      }
    }
    const std::string site = describeSite(*call);
    if (site.empty()) continue;
    llvm::GlobalVariable*& table = sites_[site];
    if (!table)
      table = makeTable(*function.getParent(),
                        llvm::ConstantDataArray::getString(function.getContext(), site, false));
    ProbeBuilder builder(call);
    llvm::Value* caller = inventory_.holds(&function) ? &function : builder.null();
    call->setCalledOperand(
        builder.call("saber.callee", {call->getCalledOperand(), table, caller}, builder.getPtrTy()));
  }
}

}  // namespace saber::ir
