#include "solver/encoding/constants.h"

#include <llvm/Analysis/ConstantFolding.h>

#include "solver/code/objects.h"
#include "solver/encoding/operations.h"
#include "solver/refusal.h"
#include "solver/terms/simplify.h"

namespace saber::solver {
namespace {

constexpr std::uint64_t kMostTableItems = 1024;
constexpr unsigned kWidestStrideBit = 20;

// Chooses by the bits of the offset, from `bit` upwards.
Term chooseItem(std::vector<Term> items, Term offset, unsigned bit) {
  for (; items.size() > 1; ++bit) {
    std::vector<Term> chosen;
    for (std::size_t i = 0; i < items.size(); i += 2)
      chosen.push_back(i + 1 < items.size() ? select(extract(offset, bit, 1), items[i + 1], items[i])
                                            : items[i]);
    items = std::move(chosen);
  }
  return items.front();
}

}  // namespace

Term Constants::encode(const llvm::Constant& constant) const {
  const llvm::DataLayout& layout = modules_.layout();
  const unsigned width = bitsOf(constant.getType(), layout);
  // Zero is safe for `undef`. A read of an uninitialised variable has become a Marker::Uninitialised, so any
  // `undef` comes from LLVM's passes, which put it only where the value is never used.
  if (constant.isNullValue() || isa<llvm::UndefValue>(constant)) return terms_.constant(width, 0);
  if (const auto* symbol = dyn_cast<llvm::GlobalValue>(&constant)) {
    require(!symbol->hasExternalWeakLinkage());  // its address may be null
    return addresses_.ofSymbol(side_, modules_.resolve(*symbol), Zone::Global);
  }
  if (isa<llvm::ConstantAggregate, llvm::ConstantDataSequential>(constant)) {
    Term whole = terms_.constant(width, 0);
    for (unsigned i = 0; const llvm::Constant* item = constant.getAggregateElement(i); ++i)
      whole = insert(whole, firstBitOf(constant.getType(), i, layout), encode(*item));
    return whole;
  }
  require(!constant.getType()->isVectorTy());
  if (const auto* integer = dyn_cast<llvm::ConstantInt>(&constant))
    return terms_.constant(integer->getValue());
  if (const auto* real = dyn_cast<llvm::ConstantFP>(&constant))
    return terms_.constant(real->getValueAPF().bitcastToAPInt());
  require(isa<llvm::ConstantExpr>(constant));
  llvm::SmallVector<Term, 3> operands;
  for (const llvm::Value* operand : constant.operand_values())
    operands.push_back(encode(*cast<llvm::Constant>(operand)));
  return encodeOperation(constant, operands, layout);
}

// Returns no term if LLVM cannot fold the read, as for some of the bytes of a pointer.
Term Constants::itemAt(const llvm::GlobalVariable& table, std::uint64_t offset, unsigned bytes) const {
  const llvm::Constant* item = llvm::ConstantFoldLoadFromConst(
      const_cast<llvm::Constant*>(table.getInitializer()),
      llvm::Type::getIntNTy(table.getContext(), 8 * bytes), llvm::APInt(64, offset), modules_.layout());
  return item ? encode(*item) : Term();
}

// The result for an offset outside the table does not matter, because the read faults.
Term Constants::lookUp(const llvm::GlobalVariable& table, Term offset, unsigned bytes) const {
  if (offset->isConstant()) return itemAt(table, offset->value.getZExtValue(), bytes);
  const Sum sum = asSum(offset);
  const unsigned strideBit = std::min(knownTrailingZeros(sum.base), kWidestStrideBit);
  const std::uint64_t stride = std::uint64_t{1} << strideBit;
  const std::uint64_t size = *sizeOfObject(table, modules_.layout());
  if (size / stride > kMostTableItems) return {};
  std::vector<Term> items;
  for (std::uint64_t at = sum.offset.getZExtValue() % stride; at + bytes <= size; at += stride) {
    if (!items.emplace_back(itemAt(table, at, bytes)).exists()) return {};
  }
  return items.empty() ? Term() : chooseItem(std::move(items), offset, strideBit);
}

Memory Constants::contentsOf(const llvm::GlobalVariable& table, const Memory& otherwise) const {
  return Memory([*this, &table, otherwise](Term address, unsigned bytes) {
    const Term item = lookUp(table, address - encode(table), bytes);
    return item.exists() ? item : otherwise.read(address, bytes);
  });
}

}  // namespace saber::solver
