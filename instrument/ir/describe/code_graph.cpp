#include "instrument/ir/describe/code_graph.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/Path.h>

#include "instrument/ir/source/names.h"

namespace saber::ir {
namespace {

class NodeHasher {
public:
  NodeHasher(CodeGraph::Node& node, const LayoutNames* layoutNames)
      : node_(node), layoutNames_(layoutNames) {}

  void addDefinition(llvm::GlobalValue& value) {
    addType(value.getValueType());
    if (auto* global = dyn_cast<llvm::GlobalVariable>(&value)) return addValue(global->getInitializer());
    if (auto* alias = dyn_cast<llvm::GlobalAlias>(&value)) return addValue(alias->getAliasee());
    auto& function = cast<llvm::Function>(value);
    if (const llvm::DISubprogram* source = function.getSubprogram()) {
      fileName_ = llvm::sys::path::filename(source->getFilename());
    }
    for (const llvm::Argument& argument : function.args()) locals_.try_emplace(&argument, locals_.size());
    for (const llvm::BasicBlock& block : function) {
      locals_.try_emplace(&block, locals_.size());
      for (const llvm::Instruction& instruction : block) locals_.try_emplace(&instruction, locals_.size());
    }
    for (llvm::Instruction& instruction : llvm::instructions(function)) addInstruction(instruction);
  }

private:
  void add(std::uint64_t word) { node_.hash = mix(node_.hash, word); }
  void addText(llvm::StringRef text) { node_.hash = hashText(text, node_.hash); }
  void addNumber(const llvm::APInt& number) {
    for (unsigned i = 0; i < number.getNumWords(); ++i) add(number.getRawData()[i]);
  }

  // Types are hashed by structure, because the names of struct types get a suffix that depends on the rest of
  // the file.
  void addType(const llvm::Type* type) {
    if (const std::string* name = layoutNames_ ? layoutNames_->nameOf(*type) : nullptr) return addText(*name);
    add(type->getTypeID());
    if (type->isIntegerTy()) add(type->getIntegerBitWidth());
    if (type->isArrayTy()) add(type->getArrayNumElements());
    if (const auto* vector = dyn_cast<llvm::FixedVectorType>(type)) add(vector->getNumElements());
    if (const auto* record = dyn_cast<llvm::StructType>(type)) add(record->isPacked());
    add(type->getNumContainedTypes());
    for (const llvm::Type* part : type->subtypes()) addType(part);
  }

  // Whether the global is the text of `__FILE__` or `__func__`.
  bool isSourceLocation(const llvm::GlobalValue& value) const {
    const auto* global = dyn_cast<llvm::GlobalVariable>(&value);
    if (!global || !global->hasPrivateLinkage() || fileName_.empty()) return false;
    const llvm::StringRef kind = global->getName().split('.').first;
    if (kind == "__func__" || kind == "__FUNCTION__" || kind == "__PRETTY_FUNCTION__") return true;
    const auto* text = dyn_cast<llvm::ConstantDataArray>(global->getInitializer());
    return text && text->isCString() && llvm::sys::path::filename(text->getAsCString()) == fileName_;
  }

  void addValue(llvm::Value* value) {
    if (const auto local = locals_.find(value); local != locals_.end()) return add(local->second);
    if (auto* global = dyn_cast<llvm::GlobalValue>(value)) {
      if (isSourceLocation(*global)) return addText("place");
      node_.targets.insert(global);
      addText("global");
      return add(places_.try_emplace(global, places_.size()).first->second);
    }
    add(~std::uint64_t{value->getValueID()});
    addType(value->getType());
    if (const auto* integer = dyn_cast<llvm::ConstantInt>(value)) addNumber(integer->getValue());
    if (const auto* real = dyn_cast<llvm::ConstantFP>(value)) addNumber(real->getValue().bitcastToAPInt());
    if (const auto* data = dyn_cast<llvm::ConstantDataSequential>(value)) addText(data->getRawDataValues());
    if (const auto* assembly = dyn_cast<llvm::InlineAsm>(value)) {
      addText(assembly->getAsmString() + assembly->getConstraintString());
    }
    if (auto* constant = dyn_cast<llvm::Constant>(value)) addOperation(*constant);
  }

  void addOperation(llvm::User& user) {
    add(llvm::Operator::getOpcode(&user));
    add(user.getRawSubclassOptionalData());
    if (const auto* address = dyn_cast<llvm::GEPOperator>(&user)) addType(address->getSourceElementType());
    for (const llvm::Use& operand : user.operands()) {
      const std::string meaning = layoutNames_ ? layoutNames_->meaningOf(operand) : "";
      meaning.empty() ? addValue(operand) : addText(meaning);
    }
  }

  void addInstruction(llvm::Instruction& instruction) {
    // Skip the arguments, which are the assertion's text and source location.
    if (isAssertionFailure(instruction))
      return addValue(cast<llvm::CallBase>(instruction).getCalledOperand());
    addType(instruction.getType());
    addOperation(instruction);
    if (const auto* comparison = dyn_cast<llvm::CmpInst>(&instruction)) add(comparison->getPredicate());
    if (const auto* local = dyn_cast<llvm::AllocaInst>(&instruction)) addType(local->getAllocatedType());
    if (const auto* update = dyn_cast<llvm::AtomicRMWInst>(&instruction)) add(update->getOperation());
    if (const auto* part = dyn_cast<llvm::ExtractValueInst>(&instruction)) add(part->getIndices().front());
    if (const auto* part = dyn_cast<llvm::InsertValueInst>(&instruction)) add(part->getIndices().front());
    if (auto* shuffle = dyn_cast<llvm::ShuffleVectorInst>(&instruction))
      addValue(shuffle->getShuffleMaskForBitcode());
    if (const auto* phi = dyn_cast<llvm::PHINode>(&instruction)) {
      for (llvm::BasicBlock* from : phi->blocks()) addValue(from);
    }
  }

  CodeGraph::Node& node_;
  const LayoutNames* layoutNames_;
  llvm::StringRef fileName_;
  llvm::DenseMap<const llvm::Value*, unsigned> locals_;
  llvm::DenseMap<const llvm::Value*, unsigned> places_;
};

// The symbol of a lambda or a static local holds the name of the function around it, or a serial number.
bool hasUnstableName(const llvm::GlobalValue& value) {
  const llvm::StringRef name = value.getName();
  return !value.isDeclaration() && (name.starts_with("_ZZ") || name.contains("$_") || name.contains('.'));
}

// Its name says all that it does. Its code would follow the layout of its template arguments.
bool isStandardFunction(const llvm::GlobalValue& value) {
  return isa<llvm::Function>(value) && !hasUnstableName(value) &&
         plainName(value.getName()).starts_with("std::");
}

}  // namespace

const CodeGraph::Node& CodeGraph::nodeOf(llvm::GlobalValue* value) {
  const auto [entry, isNew] = nodes_.try_emplace(value);
  if (isNew) NodeHasher(entry->second, layoutNames_).addDefinition(*value);
  return entry->second;
}

// Whether the value is hashed by its contents. Anything that another file might only declare must be hashed
// by its name.
bool CodeGraph::isKnownByContents(llvm::GlobalValue* value) const {
  if (value->isDeclaration() || !value->isDiscardableIfUnused()) return false;
  const auto* global = dyn_cast<llvm::GlobalVariable>(value);
  return !inventory_.holds(value) || (global && global->isConstant());
}

Hash CodeGraph::hash(std::span<llvm::GlobalValue* const> roots) {
  std::vector<llvm::GlobalValue*> queue(roots.begin(), roots.end());
  llvm::DenseMap<llvm::GlobalValue*, unsigned> order;
  for (llvm::GlobalValue* root : roots) order.try_emplace(root, order.size());
  Hash result = 0;
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const Node& node = nodeOf(queue[i]);
    result = mix(result, node.hash);
    for (llvm::GlobalValue* target : node.targets) {
      const auto [entry, isNew] = order.try_emplace(target, order.size());
      result = mix(result, entry->second);
      if (!isNew) continue;
      if (layoutNames_ && isStandardFunction(*target)) {
        result = hashText(target->getName(), result);
      } else if (isKnownByContents(target)) {
        queue.push_back(target);
      } else if (!hasUnstableName(*target) && (!layoutNames_ || target->getName().starts_with("llvm."))) {
        result = hashText(target->getName(), result);
      }
    }
  }
  return result;
}

CodeGraph::References CodeGraph::references(std::span<llvm::GlobalValue* const> roots) {
  std::vector<llvm::GlobalValue*> queue(roots.begin(), roots.end());
  llvm::DenseSet<llvm::GlobalValue*> seen;
  References found;
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const Node& node = nodeOf(queue[i]);
    found.libraryHash = mix(found.libraryHash, node.hash);
    for (llvm::GlobalValue* target : node.targets) {
      if (target->getName().starts_with("llvm.") || !seen.insert(target).second) continue;
      if (target->isDeclaration() || inventory_.holds(target)) {
        found.symbols.push_back(target->getName().str());
      } else {
        queue.push_back(target);
      }
    }
  }
  return found;
}

}  // namespace saber::ir
