#include "solver/code/markers.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/ModRef.h>

#include <string>

namespace saber::solver {
namespace {

// A marker is named by this prefix, the digit of its kind, and its result type. No source name has a space.
constexpr llvm::StringLiteral kMarkerPrefix = "saber marker ";

// A check has a result, and writes no memory, so that the passes remove one that repeats an earlier check.
// It stays otherwise, because it might not return. A call can free memory, so it ends what is known about
// valid addresses.
llvm::MemoryEffects effectsOf(Marker marker) {
  if (marker == Marker::Read || marker == Marker::Write)
    return llvm::MemoryEffects::inaccessibleMemOnly(llvm::ModRefInfo::Ref);
  if (marker == Marker::Keep || marker == Marker::Branch) return llvm::MemoryEffects::inaccessibleMemOnly();
  return llvm::MemoryEffects::none();
}

llvm::Value* callMarker(Marker marker, llvm::Type* result, llvm::ArrayRef<llvm::Value*> arguments,
                        llvm::Instruction& before) {
  std::string name;
  llvm::raw_string_ostream(name) << kMarkerPrefix << static_cast<int>(marker) << ' ' << *result;
  llvm::SmallVector<llvm::Type*, 2> types;
  for (const llvm::Value* argument : arguments) types.push_back(argument->getType());
  auto* callee =
      cast<llvm::Function>(before.getModule()
                               ->getOrInsertFunction(name, llvm::FunctionType::get(result, types, false))
                               .getCallee());
  callee->setDoesNotThrow();
  callee->setMemoryEffects(effectsOf(marker));
  if (marker == Marker::Uninitialised) callee->setWillReturn();
  // Otherwise the markers of two branches could become one, whose number depends on the path.
  if (marker == Marker::Branch) callee->addFnAttr(llvm::Attribute::NoMerge);
  return llvm::CallInst::Create(callee, arguments, "", before.getIterator());
}

}  // namespace

Marker markerOf(const llvm::Value& value) {
  const auto* call = dyn_cast<llvm::CallInst>(&value);
  llvm::StringRef name = call ? call->getCalledOperand()->getName() : "";
  return name.consume_front(kMarkerPrefix) ? static_cast<Marker>(name.front() - '0') : Marker::None;
}

void insertMarker(Marker marker, llvm::ArrayRef<llvm::Value*> arguments, llvm::Instruction& before) {
  callMarker(marker, llvm::Type::getInt1Ty(before.getContext()), arguments, before);
}

llvm::Value* insertUninitialised(llvm::Type* type, llvm::Instruction& before) {
  llvm::Value* serial = llvm::ConstantInt::get(llvm::Type::getInt64Ty(before.getContext()), 0);
  return callMarker(Marker::Uninitialised, type, {serial}, before);
}

void numberUninitialisedValues(llvm::Function& function) {
  std::uint64_t count = 0;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (markerOf(instruction) == Marker::Uninitialised)
      instruction.setOperand(0, llvm::ConstantInt::get(instruction.getOperand(0)->getType(), count++));
  }
}

}  // namespace saber::solver
