// Inserts the fuel probes, and builds the table of instructions (TraceNodes) that they point into for
// tracing.
#include <llvm/Analysis/CFG.h>
#include <llvm/IR/IntrinsicInst.h>

#include <cstring>

#include "instrument/ir/compile/probes.h"
#include "instrument/ir/compile/steps.h"
#include "instrument/ir/source/names.h"

namespace saber::ir {
namespace {

std::uint32_t namedLabel(llvm::StringRef symbol) {
  return kNamedCallLabel | static_cast<std::uint32_t>(hashText(plainName(symbol)));
}

OpcodeClass classOfOpcode(unsigned opcode) {
  using llvm::Instruction;
  switch (opcode) {
    case Instruction::Add:
    case Instruction::Sub:
    case Instruction::FAdd:
    case Instruction::FSub:
    case Instruction::FNeg:
      return OpcodeClass::Arithmetic;
    case Instruction::Mul:
    case Instruction::SDiv:
    case Instruction::UDiv:
    case Instruction::SRem:
    case Instruction::URem:
    case Instruction::FMul:
    case Instruction::FDiv:
    case Instruction::FRem:
      return OpcodeClass::Multiply;
    case Instruction::And:
    case Instruction::Or:
    case Instruction::Xor:
    case Instruction::Shl:
    case Instruction::LShr:
    case Instruction::AShr:
      return OpcodeClass::Bitwise;
    case Instruction::ICmp:
    case Instruction::FCmp:
      return OpcodeClass::Compare;
    case Instruction::Select:
      return OpcodeClass::Choose;
    case Instruction::PHI:
      return OpcodeClass::Merge;
    case Instruction::GetElementPtr:
      return OpcodeClass::Address;
    case Instruction::Load:
      return OpcodeClass::Load;
    case Instruction::Store:
      return OpcodeClass::Store;
    case Instruction::Br:
    case Instruction::Switch:
    case Instruction::IndirectBr:
      return OpcodeClass::Branch;
    case Instruction::Call:
    case Instruction::Invoke:
      return OpcodeClass::Call;
    case Instruction::Ret:
      return OpcodeClass::Return;
    default:
      return OpcodeClass::Other;
  }
}

std::uint32_t labelOf(const llvm::Instruction& instruction, const Inventory& inventory) {
  const auto* call = dyn_cast<llvm::CallBase>(&instruction);
  llvm::Function* callee = call ? calleeOf(*call) : nullptr;
  if (!callee || inventory.holds(callee))
    return static_cast<std::uint32_t>(classOfOpcode(instruction.getOpcode()));
  if (callee->getIntrinsicID() == llvm::Intrinsic::fmuladd)
    return static_cast<std::uint32_t>(OpcodeClass::Multiply);
  // llvm.memcpy.p0.p0.i64 stands for memcpy.
  return namedLabel(callee->isIntrinsic() ? callee->getName().split('.').second.split('.').first
                                          : callee->getName());
}

bool makesNode(const llvm::Instruction& instruction) {
  if (isProbe(instruction) || isa<llvm::CastInst, llvm::AllocaInst, llvm::UnreachableInst>(instruction))
    return false;
  if (const auto* branch = dyn_cast<llvm::BranchInst>(&instruction)) return branch->isConditional();
  // Other instructions without a debug location belong to the prologue, or are what SROA made of the filling
  // of locals.
  return instruction.getDebugLoc() || isa<llvm::PHINode, llvm::ReturnInst>(instruction);
}

class TraceTable {
public:
  TraceTable(llvm::Function& function, const Inventory& inventory) : function_(function) {
    const std::uint32_t firstLine = function.getSubprogram() ? function.getSubprogram()->getLine() : 0;
    for (llvm::BasicBlock& block : function) {
      if (isProbe(*block.getTerminator())) continue;  // it only counts a branch
      const std::size_t first = nodes_.size();
      blocks_.emplace_back(&block, first);
      if (block.isEntryBlock()) {
        add(nullptr, namedLabel(function.getName()), firstLine, TraceRole::Entry);
        for (llvm::Argument& argument : function.args())
          add(&argument, static_cast<std::uint32_t>(OpcodeClass::Argument), firstLine);
      }
      for (llvm::Instruction& instruction : llvm::make_filter_range(block, makesNode)) {
        const std::uint32_t line = instruction.getDebugLoc() ? instruction.getDebugLoc().getLine() : 0;
        add(&instruction, labelOf(instruction, inventory), line != 0 ? line : nodes_.back().line);
      }
      if (nodes_.size() == first)
        add(nullptr, static_cast<std::uint32_t>(OpcodeClass::Other), nodes_.back().line, TraceRole::Filler);
      nodes_.back().endsBlock = true;
    }
    for (const auto& [value, index] : indexes_) {
      if (const auto* instruction = dyn_cast<llvm::Instruction>(value)) link(*instruction, index);
    }
  }

  llvm::GlobalVariable* insertProbes() {
    llvm::LLVMContext& context = function_.getContext();
    const llvm::ArrayRef bytes(reinterpret_cast<const std::uint8_t*>(nodes_.data()),
                               nodes_.size() * sizeof(TraceNode));
    llvm::GlobalVariable* table =
        makeTable(*function_.getParent(), llvm::ConstantDataArray::get(context, bytes));
    const auto nodeAt = [&](std::size_t index) {
      return llvm::ConstantExpr::getGetElementPtr(
          llvm::Type::getInt8Ty(context), table,
          llvm::ConstantInt::get(llvm::Type::getInt64Ty(context), index * sizeof(TraceNode)));
    };
    for (const auto& [block, first] : blocks_) {
      ProbeBuilder builder(&*block->getFirstInsertionPt());
      builder.call("saber.fuel", {nodeAt(first), builder.getInt64(costOf(first))});
    }
    for (const auto& [value, index] : indexes_) {
      auto* access = dyn_cast<llvm::Instruction>(value);
      if (!access || !access->mayReadOrWriteMemory() ||
          (isa<llvm::CallBase>(access) && !isa<llvm::MemIntrinsic>(access)))
        continue;
      access->setMetadata(kNodeMark,
                          llvm::MDNode::get(context, llvm::ConstantAsMetadata::get(nodeAt(index))));
    }
    return table;
  }

private:
  // Long blocks cost more fuel: an unrolled hash round is one block, but takes as long as dozens of ordinary
  // ones.
  std::uint64_t costOf(std::size_t first) const {
    constexpr std::size_t kNodesPerFuel = 12;
    const auto block = std::span(nodes_).subspan(first);
    return 1 + (std::ranges::find_if(block, [](const TraceNode& node) { return node.endsBlock; }) -
                block.begin()) /
                   kNodesPerFuel;
  }

  void add(llvm::Value* value, std::uint32_t label, std::uint32_t line, TraceRole role = TraceRole::Plain) {
    if (value) indexes_[value] = nodes_.size();
    TraceNode& node = nodes_.emplace_back();
    std::memset(&node, 0, sizeof node);  // zero the padding too, since it goes into the object
    node.label = label;
    node.line = line;
    node.role = role;
    if (!isa_and_nonnull<llvm::LoadInst>(value)) return;
    const UseOfValue use = useOf(*value);
    node.use = use.use;
    node.constant = use.constant;
  }

  void link(const llvm::Instruction& instruction, std::size_t index) {
    std::size_t slot = 0;
    for (const llvm::Value* operand : instruction.operand_values()) {
      if (slot == nodes_[index].operands.size()) break;
      while (isa<llvm::CastInst>(operand)) operand = cast<llvm::CastInst>(operand)->getOperand(0);
      const auto producer = indexes_.find(operand);
      if (producer != indexes_.end())
        nodes_[index].operands[slot] = static_cast<std::int32_t>(producer->second - index);
      ++slot;
    }
  }

  llvm::Function& function_;
  std::vector<TraceNode> nodes_;
  llvm::DenseMap<llvm::Value*, std::size_t> indexes_;
  std::vector<std::pair<llvm::BasicBlock*, std::size_t>> blocks_;
};

void burnFuelIn(llvm::BasicBlock& block) {
  ProbeBuilder builder(&*block.getFirstInsertionPt());
  builder.call("saber.fuel", {builder.null(), builder.getInt64(1)});
}

}  // namespace

llvm::GlobalVariable* traceAndBurnFuel(llvm::Function& function, const Inventory& inventory) {
  return TraceTable(function, inventory).insertProbes();
}

void burnFuelInLoops(llvm::Function& function) {
  llvm::SmallVector<std::pair<const llvm::BasicBlock*, const llvm::BasicBlock*>> backEdges;
  llvm::FindFunctionBackedges(function, backEdges);
  const llvm::SmallPtrSet<const llvm::BasicBlock*, 4> headers(llvm::make_second_range(backEdges).begin(),
                                                              llvm::make_second_range(backEdges).end());
  for (llvm::BasicBlock& block : function) {
    if (headers.contains(&block)) burnFuelIn(block);
  }
}

void burnFuelOnEntry(llvm::Function& function) {
  burnFuelIn(function.getEntryBlock());
}

}  // namespace saber::ir
