// Checks loads and stores against the shadow.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "instrument/ir/compile/probes.h"
#include "instrument/ir/compile/steps.h"

namespace saber::ir {
namespace {

// Up to here, copying word by word with a check for each is quicker than calling the runtime.
constexpr std::uint64_t kLargestExpandedCopy = 32;
constexpr std::uint64_t kWord = 8;

bool liesWithin(const llvm::APInt& offset, std::uint64_t size, std::uint64_t whole) {
  return size <= whole && offset.ule(whole - size);
}

llvm::Value* nodeOf(const llvm::Instruction& access) {
  if (const llvm::MDNode* node = access.getMetadata(kNodeMark))
    return llvm::mdconst::extract<llvm::Constant>(node->getOperand(0));
  return llvm::ConstantPointerNull::get(llvm::PointerType::getUnqual(access.getContext()));
}

// The gap around a global catches an access just past its end, but not one that lands far away. This check
// does.
void checkStaysInGlobal(ProbeBuilder& builder, llvm::Value* address, const llvm::DataLayout& layout) {
  auto* global = dyn_cast<llvm::GlobalVariable>(llvm::getUnderlyingObject(address));
  if (!global) return;
  const bool isSized = global->getValueType()->isSized();
  const std::uint64_t size = isSized ? layout.getTypeAllocSize(global->getValueType()).getFixedValue() : 0;
  llvm::APInt offset(64, 0);
  if (address->stripAndAccumulateConstantOffsets(layout, offset, true) == global &&
      (offset.isZero() || offset.ult(size)))
    return;
  builder.call("saber.inside", {global, builder.getInt64(global->isDeclaration() ? 0 : size), address});
}

// Whether this reads one entry of a constant table. That needs no shadow check: an entry lies wholly inside
// the table if it starts there, and reads of constants need not be observed.
bool isLookUp(const llvm::Value* address, std::uint64_t size, const llvm::DataLayout& layout) {
  const auto* entry = dyn_cast<llvm::GEPOperator>(address);
  const auto* table = entry ? dyn_cast<llvm::GlobalVariable>(entry->getPointerOperand()) : nullptr;
  return table && table->isConstant() && table->hasDefinitiveInitializer() &&
         table->getValueType()->isArrayTy() && entry->getSourceElementType() == table->getValueType() &&
         entry->getNumIndices() == 2 && layout.getTypeAllocSize(entry->getResultElementType()) == size;
}

void checkAccess(llvm::Instruction& at, llvm::Value* address, llvm::Type* type, Access access,
                 llvm::Align alignment = {}) {
  const llvm::DataLayout& layout = at.getDataLayout();
  const std::uint64_t size = layout.getTypeStoreSize(type);
  if (size == 0 || isProvablySafe(address, size, access, layout)) return;
  ProbeBuilder builder(&at);
  checkStaysInGlobal(builder, address, layout);
  if (access == Access::Read && isLookUp(address, size, layout)) return;
  const bool isWord = size > 1 && alignment.value() >= size && (type->isIntegerTy() || type->isVectorTy());
  const char* kind = access == Access::Write ? "write" : isWord ? "read_word" : "read";
  if (size <= kWord && llvm::isPowerOf2_64(size)) {
    builder.call(llvm::Twine("saber.") + kind + llvm::Twine(size), {address, nodeOf(at)});
  } else {
    builder.call(llvm::Twine("__saber_") + kind, {address, builder.getInt64(size), nodeOf(at)});
  }
}

// All loads come before the first store, so the two sides may overlap.
void expand(llvm::MemIntrinsic& memory, std::uint64_t size) {
  ProbeBuilder builder(&memory);
  std::vector<std::pair<std::uint64_t, llvm::Value*>> pieces;
  for (std::uint64_t offset = 0; offset < size;) {
    const std::uint64_t width = llvm::bit_floor(std::min(size - offset, kWord));
    llvm::IntegerType* type = builder.getIntNTy(width * 8);
    if (auto* copy = dyn_cast<llvm::MemTransferInst>(&memory)) {
      llvm::Value* from = builder.CreateConstGEP1_64(builder.getInt8Ty(), copy->getRawSource(), offset);
      checkAccess(memory, from, type, Access::Read);
      pieces.emplace_back(offset, builder.CreateAlignedLoad(type, from, llvm::Align()));
    } else {
      llvm::Value* ones = builder.getInt(llvm::APInt::getSplat(width * 8, llvm::APInt(8, 1)));
      pieces.emplace_back(
          offset,
          builder.CreateMul(builder.CreateZExt(cast<llvm::MemSetInst>(memory).getValue(), type), ones));
    }
    offset += width;
  }
  for (const auto& [offset, value] : pieces) {
    llvm::Value* to = builder.CreateConstGEP1_64(builder.getInt8Ty(), memory.getRawDest(), offset);
    checkAccess(memory, to, value->getType(), Access::Write);
    builder.CreateAlignedStore(value, to, llvm::Align());
  }
}

void replaceIntrinsic(llvm::MemIntrinsic& memory) {
  ProbeBuilder builder(&memory);
  llvm::Value* size = builder.CreateZExt(memory.getLength(), builder.getInt64Ty());
  if (const auto* known = dyn_cast<llvm::ConstantInt>(size);
      known && known->getZExtValue() <= kLargestExpandedCopy) {
    expand(memory, known->getZExtValue());
  } else if (auto* copy = dyn_cast<llvm::MemTransferInst>(&memory)) {
    builder.call("__saber_copy", {memory.getRawDest(), copy->getRawSource(), size, nodeOf(memory)});
  } else {
    llvm::Value* byte = builder.CreateZExt(cast<llvm::MemSetInst>(memory).getValue(), builder.getInt32Ty());
    builder.call("__saber_set", {memory.getRawDest(), byte, size, nodeOf(memory)});
  }
  memory.eraseFromParent();
}

// Checks the memory operands that inline assembly writes. One that it only reads may be just an address, as
// that of a prefetch is.
void checkAssembly(llvm::CallBase& call, const llvm::InlineAsm& code) {
  unsigned argument = 0;
  for (const llvm::InlineAsm::ConstraintInfo& constraint : code.ParseConstraints()) {
    if (!constraint.hasArg()) continue;
    llvm::Value* address = call.getArgOperand(argument);
    llvm::Type* type = call.getParamElementType(argument++);
    if (constraint.Type != llvm::InlineAsm::isOutput || !type->isSized()) continue;
    // An operand that is both read and written is passed twice.
    if (llvm::count(call.args(), address) > 1) checkAccess(call, address, type, Access::Read);
    checkAccess(call, address, type, Access::Write);
  }
}

void checkInstruction(llvm::Instruction& instruction) {
  if (auto* memory = dyn_cast<llvm::MemIntrinsic>(&instruction)) return replaceIntrinsic(*memory);
  if (auto* load = dyn_cast<llvm::LoadInst>(&instruction)) {
    if (load->getPointerOperand()->getName() == "__saber_fill") return;
    checkAccess(*load, load->getPointerOperand(), load->getType(), Access::Read, load->getAlign());
  } else if (auto* store = dyn_cast<llvm::StoreInst>(&instruction)) {
    checkAccess(*store, store->getPointerOperand(), store->getValueOperand()->getType(), Access::Write);
  } else if (isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction)) {
    for (const Access access : {Access::Read, Access::Write}) {
      checkAccess(instruction, instruction.getOperand(0), instruction.getOperand(1)->getType(), access);
    }
  } else if (auto* call = dyn_cast<llvm::CallBase>(&instruction)) {
    if (const auto* code = dyn_cast<llvm::InlineAsm>(call->getCalledOperand())) checkAssembly(*call, *code);
    for (unsigned i = 0; i < call->arg_size(); ++i) {
      if (call->isByValArgument(i))
        checkAccess(*call, call->getArgOperand(i), call->getParamByValType(i), Access::Read);
    }
  }
}

}  // namespace

bool isProvablySafe(const llvm::Value* address, std::uint64_t size, Access access,
                    const llvm::DataLayout& layout) {
  llvm::APInt offset(64, 0);
  const llvm::Value* base = address->stripAndAccumulateConstantOffsets(layout, offset, true);
  if (const auto* local = dyn_cast<llvm::AllocaInst>(base)) {
    return local->isStaticAlloca() && liesWithin(offset, size, *local->getAllocationSize(layout));
  }
  if (const auto* argument = dyn_cast<llvm::Argument>(base)) {
    return argument->hasByValAttr() &&
           liesWithin(offset, size, layout.getTypeAllocSize(argument->getParamByValType()));
  }
  const auto* global = dyn_cast<llvm::GlobalVariable>(base);
  return global && access == Access::Read && global->isConstant() && !global->isDeclaration() &&
         liesWithin(offset, size, layout.getTypeAllocSize(global->getValueType()));
}

void checkMemory(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function)))
    checkInstruction(instruction);
}

}  // namespace saber::ir
