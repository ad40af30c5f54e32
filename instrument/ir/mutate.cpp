#include "instrument/ir/mutate.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include <optional>

#include "instrument/plugin/kept_module.h"

namespace saber::ir {
namespace {

using llvm::Instruction;

std::optional<Instruction::BinaryOps> otherOperator(unsigned opcode) {
  constexpr std::pair<Instruction::BinaryOps, Instruction::BinaryOps> kOthers[] = {
      {Instruction::Add, Instruction::Sub},   {Instruction::Sub, Instruction::Add},
      {Instruction::Mul, Instruction::Add},   {Instruction::SDiv, Instruction::Mul},
      {Instruction::UDiv, Instruction::Mul},  {Instruction::SRem, Instruction::SDiv},
      {Instruction::URem, Instruction::UDiv}, {Instruction::And, Instruction::Or},
      {Instruction::Or, Instruction::And},    {Instruction::Xor, Instruction::Or},
      {Instruction::Shl, Instruction::LShr},  {Instruction::LShr, Instruction::Shl},
      {Instruction::AShr, Instruction::Shl},  {Instruction::FAdd, Instruction::FSub},
      {Instruction::FSub, Instruction::FAdd}, {Instruction::FMul, Instruction::FDiv},
      {Instruction::FDiv, Instruction::FMul}};
  for (const auto& [own, other] : kOthers) {
    if (own == opcode) return other;
  }
  return std::nullopt;
}

// The text of a string literal that is not empty, with its terminator.
std::optional<std::string> literalText(const llvm::Value* value) {
  const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(value);
  if (!global || !global->isConstant() || !global->hasPrivateLinkage()) return std::nullopt;
  const auto* data = llvm::dyn_cast<llvm::ConstantDataArray>(global->getInitializer());
  if (!data || !data->isCString() || data->getNumElements() < 2) return std::nullopt;
  return data->getAsString().str();
}

// Whether the operand is a number that its function hands on: as its result, to memory, or as a character.
bool isHandedOn(const Instruction& user, const llvm::Use& operand) {
  if (!operand->getType()->isIntegerTy()) return false;
  const bool isConstant = llvm::isa<llvm::ConstantInt>(operand);
  if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&user))
    return isConstant || !llvm::isa<llvm::AllocaInst>(store->getPointerOperand());
  if (llvm::isa<llvm::ReturnInst>(user)) return !user.getParent()->getTerminatingMustTailCall();
  return llvm::isa<llvm::CallBase>(user) && isConstant && operand->getType()->isIntegerTy(8);
}

// Whether the compiler added this to see if a static variable is initialised. No edit of the source can
// change it, and a mutant there would wait for ever on the variable's lock.
bool usesInitialisationGuard(const llvm::Value* value) {
  if (const auto* comparison = llvm::dyn_cast<llvm::CmpInst>(value)) value = comparison->getOperand(0);
  const auto* instruction = llvm::dyn_cast<Instruction>(value);
  return instruction && llvm::any_of(instruction->operand_values(), [](const llvm::Value* operand) {
           return operand->getName().starts_with("_ZGV");
         });
}

class MutantAdder {
public:
  MutantAdder(llvm::Module& module, std::uint64_t firstSite)
      : module_(module),
        builder_(module.getContext()),
        switch_(module.getOrInsertFunction("__saber_mutant", builder_.getInt32Ty(), builder_.getInt64Ty(),
                                           builder_.getPtrTy())),
        firstSite_(firstSite) {}

  void addTo(llvm::Function& function) {
    std::vector<Instruction*> original;
    for (Instruction& instruction : llvm::instructions(function)) original.push_back(&instruction);
    function_ = &function;
    line_ = function.getSubprogram()->getLine();
    builder_.SetInsertPoint(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    addSite(MutationKind::None);
    for (Instruction* instruction : original) {
      line_ = instruction->getDebugLoc() ? instruction->getDebugLoc().getLine() : 0;
      if (line_ == 0 || llvm::isa<llvm::PHINode>(instruction) || instruction->isEHPad() ||
          usesInitialisationGuard(instruction))
        continue;
      builder_.SetInsertPoint(instruction);
      mutateOperands(*instruction);
      mutateResult(*instruction);
    }
  }

  std::vector<MutationSite> sites;

private:
  // Returns whether the new site's mutant is switched on.
  llvm::Value* addSite(MutationKind kind) {
    auto* seen = new llvm::GlobalVariable(module_, builder_.getInt8Ty(), false,
                                          llvm::GlobalValue::PrivateLinkage, builder_.getInt8(0));
    llvm::Value* id = builder_.getInt64(firstSite_ + sites.size());
    sites.push_back({function_->getName().str(), line_, kind});
    return builder_.CreateIsNotNull(builder_.CreateCall(switch_, {id, seen}));
  }

  llvm::Value* either(MutationKind kind, llvm::Value* mutant, llvm::Value* original) {
    return builder_.CreateSelect(addSite(kind), mutant, original);
  }

  void mutateOperands(Instruction& instruction) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    // Intrinsics and assembly may need their operands to be constants.
    if (call && (llvm::isa<llvm::IntrinsicInst>(call) || call->isInlineAsm())) return;
    for (llvm::Use& operand : instruction.operands()) {
      if (auto text = literalText(operand)) {
        text->front() = text->front() == 'x' ? 'y' : 'x';
        text->pop_back();
        operand.set(either(MutationKind::OtherText, builder_.CreateGlobalString(*text), operand));
      } else if (isHandedOn(instruction, operand)) {
        llvm::Value* next = builder_.CreateAdd(operand, llvm::ConstantInt::get(operand->getType(), 1));
        operand.set(either(MutationKind::OtherNumber, next, operand));
      }
    }
  }

  void mutateResult(Instruction& instruction) {
    const auto* comparison = llvm::dyn_cast<llvm::CmpInst>(&instruction);
    const auto other =
        instruction.getType()->isIntegerTy(1) ? std::nullopt : otherOperator(instruction.getOpcode());
    if ((!comparison && !other) || instruction.getType()->isVectorTy()) return;
    llvm::Value* left = instruction.getOperand(0);
    llvm::Value* right = instruction.getOperand(1);
    llvm::Value* result = builder_.Insert(instruction.clone());
    if (other) {
      result = either(MutationKind::OtherOperator, builder_.CreateBinOp(*other, left, right), result);
    } else {
      const llvm::CmpInst::Predicate predicate = comparison->getPredicate();
      result = either(MutationKind::NegatedComparison, builder_.CreateNot(result), result);
      if (llvm::CmpInst::isStrictPredicate(predicate) || llvm::CmpInst::isNonStrictPredicate(predicate)) {
        llvm::Value* moved =
            builder_.CreateCmp(llvm::CmpInst::getFlippedStrictnessPredicate(predicate), left, right);
        result = either(MutationKind::MovedBoundary, moved, result);
      }
    }
    instruction.replaceAllUsesWith(result);
    instruction.eraseFromParent();
  }

  llvm::Module& module_;
  llvm::IRBuilder<> builder_;
  llvm::FunctionCallee switch_;
  std::uint64_t firstSite_;
  const llvm::Function* function_ = nullptr;
  std::uint32_t line_ = 0;
};

bool isUsers(const llvm::Function& function) {
  const llvm::DISubprogram* source = function.getSubprogram();
  if (function.isDeclaration() || !source || function.hasFnAttribute(llvm::Attribute::Naked)) return false;
  const llvm::StringRef file = source->getFilename();
  return !instrument::isSystemPath(file.starts_with("/") ? file.str()
                                                         : (source->getDirectory() + "/" + file).str());
}

}  // namespace

std::vector<MutationSite> addMutants(llvm::Module& module, std::uint64_t firstSite) {
  MutantAdder adder(module, firstSite);
  for (llvm::Function& function : module) {
    if (isUsers(function)) adder.addTo(function);
  }
  return std::move(adder.sites);
}

}  // namespace saber::ir
