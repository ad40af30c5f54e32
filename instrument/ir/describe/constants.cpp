// Gathers the literals that are worth trying as inputs.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include <cmath>

#include "instrument/ir/describe/body.h"

namespace saber::ir {
namespace {

// The numbers of a longer table are a CRC's or a cipher's, which make no better inputs than random ones.
constexpr std::uint64_t kLongestTable = 64;
// The limit for each kind of constant. More would make the generator's other choices too rare.
constexpr std::size_t kMostConstants = 512;
constexpr std::size_t kLongestString = 256;
// This is deep enough for a table of structs that hold strings.
constexpr int kDeepestTable = 5;

template <class T>
void addOnce(std::vector<T>& items, T item) {
  if (items.size() < kMostConstants && !llvm::is_contained(items, item)) items.push_back(std::move(item));
}

void addConstant(const llvm::Constant* value, Constants& constants, int depth) {
  if (!value || depth > kDeepestTable) return;
  if (const auto* integer = dyn_cast<llvm::ConstantInt>(value)) {
    if (integer->getBitWidth() > 1)
      addOnce(constants.integers, integer->getValue().sextOrTrunc(64).getSExtValue());
  } else if (const auto* real = dyn_cast<llvm::ConstantFP>(value)) {
    llvm::APFloat number = real->getValue();
    bool inexact = false;
    number.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &inexact);
    if (!number.isNaN()) addOnce(constants.reals, number.convertToDouble());
  } else if (value->getType()->isPointerTy()) {
    const auto* global = dyn_cast<llvm::GlobalVariable>(llvm::getUnderlyingObject(value));
    if (!global || !global->hasInitializer() || global->getName().starts_with("_ZT"))
      return;  // vtables, type_info
    if (global->isConstant() || global->hasLocalLinkage())
      addConstant(global->getInitializer(), constants, depth + 1);
  } else if (!isa<llvm::ConstantAggregateZero, llvm::UndefValue, llvm::ConstantExpr>(value)) {
    if (const auto* data = dyn_cast<llvm::ConstantDataArray>(value); data && data->isString()) {
      const llvm::StringRef text = data->getAsString().rtrim('\0');
      if (text.size() <= kLongestString && !text.contains('\0')) addOnce(constants.strings, text.str());
      if (data->getAsString().ends_with(llvm::StringRef("", 1)) && !text.contains('\0')) return;
    }
    const bool isLong = value->getAggregateElement(kLongestTable) != nullptr;
    if (isLong && isa<llvm::ConstantDataSequential>(value)) return;
    Constants ofLongTable;
    for (unsigned i = 0; i < kMostConstants && value->getAggregateElement(i); ++i)
      addConstant(value->getAggregateElement(i), isLong ? ofLongTable : constants, depth + 1);
    for (std::string& key : ofLongTable.strings) addOnce(constants.strings, std::move(key));
  }
}

}  // namespace

void collectConstants(const llvm::Function& function, Constants& constants) {
  for (const llvm::Instruction& instruction : llvm::instructions(function)) {
    if (isa<llvm::AllocaInst>(instruction) || instruction.isLifetimeStartOrEnd() ||
        isAssertionFailure(instruction))
      continue;
    // Skip the indices of an address, which are mostly field numbers.
    const unsigned count = isa<llvm::GetElementPtrInst>(instruction) ? 1 : instruction.getNumOperands();
    for (unsigned i = 0; i < count; ++i)
      addConstant(dyn_cast<llvm::Constant>(instruction.getOperand(i)), constants, 0);
  }
}

}  // namespace saber::ir
