// Finds functions that only move values around, or only call another.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

#include <optional>

#include "instrument/ir/describe/body.h"
#include "instrument/ir/source/names.h"

namespace saber::ir {
namespace {

// This allows for a temporary and the result. With more writes, the function is rearranging bytes.
constexpr int kMostLocalWrites = 2;
// The limit on nested constructors of bases and members.
constexpr int kDeepestConstruction = 8;

// Counts the copies and calls of a function that has no branches and no arithmetic.
struct Moves {
  int fieldReads = 0;  // of globals too
  int fieldWrites = 0;
  int rawAccesses = 0;  // through a plain pointer, which may be decoding bytes
  int localWrites = 0;
  bool returnsArgument = false;
  std::vector<llvm::CallBase*> calls;

  static bool isLocal(const llvm::Value* address) {
    return isa<llvm::AllocaInst, llvm::Argument>(llvm::getUnderlyingObject(address));
  }
  static bool isField(const llvm::Value* address) {
    const auto* part = dyn_cast<llvm::GEPOperator>(address);
    return (part && part->getSourceElementType()->isStructTy()) || isa<llvm::GlobalVariable>(address);
  }
  void read(const llvm::Value* address) {
    if (!isLocal(address)) ++(isField(address) ? fieldReads : rawAccesses);
  }
  void write(const llvm::Value* address) {
    ++(isLocal(address) ? localWrites : isField(address) ? fieldWrites : rawAccesses);
  }

  // Returns false if the instruction computes something.
  bool add(llvm::Instruction& instruction) {
    if (const auto* load = dyn_cast<llvm::LoadInst>(&instruction)) {
      read(load->getPointerOperand());
      returnsArgument |= isLocal(load->getPointerOperand()) && !load->use_empty();
    } else if (const auto* store = dyn_cast<llvm::StoreInst>(&instruction)) {
      // The prologue's stores have no debug location.
      if (store->getDebugLoc()) write(store->getPointerOperand());
    } else if (auto* memory = dyn_cast<llvm::MemIntrinsic>(&instruction);
               memory && isa<llvm::Constant>(memory->getLength())) {
      if (const auto* copy = dyn_cast<llvm::MemTransferInst>(memory)) read(copy->getRawSource());
      if (memory->getDebugLoc()) write(memory->getRawDest());
    } else if (auto* call = dyn_cast<llvm::CallBase>(&instruction)) {
      if (!call->isLifetimeStartOrEnd()) calls.push_back(call);
    } else if (const auto* address = dyn_cast<llvm::GetElementPtrInst>(&instruction)) {
      rawAccesses += !isField(address) && !isLocal(address);
      return address->hasAllConstantIndices();
    } else if (isa<llvm::TruncInst>(instruction)) {
      return instruction.getType()->isIntegerTy(1);
    } else {
      return isa<llvm::AllocaInst, llvm::ZExtInst, llvm::SExtInst, llvm::FPExtInst, llvm::BitCastInst,
                 llvm::ExtractValueInst, llvm::ReturnInst, llvm::BranchInst>(instruction);
    }
    return true;
  }
};

std::optional<Moves> movesOf(llvm::Function& function) {
  Moves moves;
  llvm::SmallPtrSet<llvm::BasicBlock*, 4> seen;
  for (llvm::BasicBlock* block = &function.getEntryBlock(); block && seen.insert(block).second;) {
    for (llvm::Instruction& instruction : *block) {
      if (!moves.add(instruction)) return std::nullopt;
    }
    if (isa<llvm::ReturnInst>(block->getTerminator())) return moves;
    const auto* invoke = dyn_cast<llvm::InvokeInst>(block->getTerminator());
    block = invoke ? invoke->getNormalDest() : block->getSingleSuccessor();
  }
  return std::nullopt;
}

bool onlyConstructs(llvm::Function& function, const Inventory& inventory, int depth);

// Makes an empty object or one from a literal, copies one, or destroys one.
bool onlyCopies(const llvm::CallBase& call, const Inventory& inventory, int depth) {
  llvm::Function* callee = calleeOf(call);
  if (!callee) return false;
  const bool constructs = isConstructorOrDestructor(callee->getName());
  if (inventory.holds(callee)) {
    return callee->getSubprogram()->isArtificial() ||
           (constructs && onlyConstructs(*callee, inventory, depth + 1));
  }
  const std::string name = plainName(callee->getName());
  if (!name.starts_with("std::")) return false;
  if (constructs)
    return call.arg_size() <= 2 || (call.arg_size() == 3 && isa<llvm::GlobalVariable>(call.getArgOperand(1)));
  return name.ends_with("::operator=") || name == "std::move" || name == "std::forward";
}

bool onlyConstructs(llvm::Function& function, const Inventory& inventory, int depth) {
  const std::optional<Moves> moves = depth < kDeepestConstruction ? movesOf(function) : std::nullopt;
  return moves && llvm::all_of(moves->calls,
                               [&](llvm::CallBase* call) { return onlyCopies(*call, inventory, depth); });
}

}  // namespace

std::string whyTrivial(llvm::Function& function, const Inventory& inventory) {
  const llvm::DISubprogram& source = *function.getSubprogram();
  if (isClosure(source.getScope())) return "is a lambda, which runs as part of the code around it";
  if (source.isArtificial()) return "is made by the compiler";
  if (function.getName() == "main" || !onlyConstructs(function, inventory, 0)) return {};
  if (source.getName().starts_with("~")) return "only destroys its fields";
  if (isConstructor(source)) return "only stores its arguments or constants";

  Moves moves = *movesOf(function);
  for (const llvm::CallBase* call : moves.calls) {
    if (call->arg_size() != 2) continue;
    moves.write(call->getArgOperand(0));
    moves.read(call->getArgOperand(1));
  }
  const bool returns = !function.getReturnType()->isVoidTy() || function.hasStructRetAttr();
  if (moves.localWrites > kMostLocalWrites ||
      moves.rawAccesses > std::min(1, moves.fieldReads + moves.fieldWrites))
    return {};
  if (moves.fieldWrites > 0) {
    if (moves.fieldReads == 0) return "only stores an argument or a constant";
    return moves.fieldWrites == 1 && !returns ? "only stores a field" : "";
  }
  if (moves.fieldReads > 0) return "only returns a field";
  if (!returns) return "does nothing";
  return moves.returnsArgument ? "only returns an argument, a field or a constant"
                               : "only returns a constant";
}

std::string forwardedSymbol(llvm::Function& function) {
  const std::optional<Moves> moves = movesOf(function);
  if (!moves || moves->calls.size() != 1 || moves->fieldWrites + moves->rawAccesses > 0) return {};
  const llvm::Function* callee = calleeOf(*moves->calls.front());
  if (!callee || callee == &function) return {};
  if (!callee->isIntrinsic()) return callee->getName().str();
  return isa<llvm::MemIntrinsic>(moves->calls.front())
             ? callee->getName().split('.').second.split('.').first.str()
             : "";
}

}  // namespace saber::ir
