#include "instrument/ir/describe/path_remover.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DebugProgramInstruction.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

#include <optional>

#include "instrument/ir/source/inventory.h"
#include "instrument/ir/source/names.h"

namespace saber::ir {
namespace {

constexpr const char* kProjectFolder = "/saber-project/";
constexpr const char* kDependencyFolder = "/saber-dependency/";
constexpr const char* kSystemFolder = "/usr/include/";

// Returns nothing if the name has no folder.
std::optional<std::string> nameWithoutFolders(llvm::StringRef name) {
  static const llvm::Regex kFolder(" at [^:]*/");
  if (!name.contains('/') || !kFolder.match(name)) return std::nullopt;
  std::string shorter = name.str();
  while (kFolder.match(shorter)) shorter = kFolder.sub(" at ", shorter);
  return shorter;
}

std::vector<llvm::MDNode*> metadataNodesOf(llvm::Module& module) {
  std::vector<llvm::MDNode*> nodes;
  llvm::DenseSet<const llvm::MDNode*> seen;
  const auto add = [&](llvm::Metadata* metadata) {
    auto* node = dyn_cast_or_null<llvm::MDNode>(metadata);
    if (node && seen.insert(node).second) nodes.push_back(node);
  };
  const auto addAttachments = [&](const auto& holder) {
    llvm::SmallVector<std::pair<unsigned, llvm::MDNode*>> attachments;
    holder.getAllMetadata(attachments);
    for (const auto& [kind, node] : attachments) add(node);
  };
  for (llvm::DICompileUnit* unit : module.debug_compile_units()) add(unit);
  for (const llvm::GlobalObject& object : module.global_objects()) addAttachments(object);
  for (llvm::Function& function : module) {
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
      addAttachments(instruction);
      for (const llvm::DbgRecord& record : instruction.getDbgRecordRange()) {
        add(record.getDebugLoc().getAsMDNode());
        if (const auto* variable = dyn_cast<llvm::DbgVariableRecord>(&record)) add(variable->getVariable());
        if (const auto* label = dyn_cast<llvm::DbgLabelRecord>(&record)) add(label->getLabel());
      }
    }
  }
  for (std::size_t next = 0; next < nodes.size(); ++next) {
    for (const llvm::MDOperand& operand : nodes[next]->operands()) add(operand);
  }
  return nodes;
}

void shortenPrettyFunctions(llvm::Module& module) {
  for (llvm::GlobalVariable& global : llvm::make_early_inc_range(module.globals())) {
    if (!global.getName().starts_with("__PRETTY_FUNCTION__") || !global.hasInitializer()) continue;
    const auto* text = dyn_cast<llvm::ConstantDataArray>(global.getInitializer());
    const auto shorter = text && text->isCString() ? nameWithoutFolders(text->getAsCString()) : std::nullopt;
    if (!shorter) continue;
    llvm::Constant* value = llvm::ConstantDataArray::getString(module.getContext(), *shorter);
    auto* replacement =
        new llvm::GlobalVariable(module, value->getType(), true, global.getLinkage(), value, "", &global);
    replacement->copyAttributesFrom(&global);
    replacement->takeName(&global);
    global.replaceAllUsesWith(replacement);
    global.eraseFromParent();
  }
}

}  // namespace

PathRemover::PathRemover(llvm::Module& module) : module_(module) {
  for (llvm::MDNode* node : metadataNodesOf(module)) {
    if (auto* file = dyn_cast<llvm::DIFile>(node)) {
      files_.push_back(file);
      continue;
    }
    for (unsigned i = 0; i < node->getNumOperands(); ++i) {
      const auto* text = dyn_cast_or_null<llvm::MDString>(node->getOperand(i));
      if (const auto shorter = text ? nameWithoutFolders(text->getString()) : std::nullopt)
        node->replaceOperandWith(i, llvm::MDString::get(module.getContext(), *shorter));
    }
  }
  for (llvm::StructType* type : module.getIdentifiedStructTypes()) {
    if (const auto shorter = nameWithoutFolders(type->getName())) type->setName(*shorter);
  }
  shortenPrettyFunctions(module);
}

void PathRemover::removeFoldersOfFiles() {
  constexpr unsigned kNameOperand = 0;
  llvm::LLVMContext& context = module_.getContext();
  for (llvm::DIFile* file : files_) {
    const char* folder = isProjectFile(file, module_) ? kProjectFolder
                         : isUsersFile(file)          ? kDependencyFolder
                                                      : kSystemFolder;
    file->replaceOperandWith(kNameOperand,
                             llvm::MDString::get(context, llvm::sys::path::filename(file->getFilename())));
    setFolder(*file, folder);
  }
  setSystemFolders(module_, {kDependencyFolder});
  module_.setSourceFileName(llvm::sys::path::filename(module_.getSourceFileName()).str());
}

}  // namespace saber::ir
