#include "instrument/ir/source/inventory.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugProgramInstruction.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include <cstdlib>

#include "instrument/ir/source/call_abi.h"
#include "instrument/ir/source/names.h"
#include "instrument/plugin/kept_module.h"

namespace saber::ir {
namespace {

constexpr const char* kSystemFoldersMetadata = "saber.system_folders";

bool isWrittenInSource(const llvm::Function& function) {
  const llvm::DISubprogram* source = function.getSubprogram();
  if (function.isDeclaration() || !source || source->getName().empty() || source->isThunk()) return false;
  if (!isProjectFile(source->getFile(), *function.getParent())) return false;
  if (isClosure(source->getScope())) return source->getName().starts_with("operator()");
  return !source->isArtificial() || classOf(*source);
}

// The base variant (C2, D2) holds the body. It builds a complete object unless there are virtual bases.
bool isBetterVariant(llvm::Function& one, llvm::Function& other) {
  const bool partial = buildsOnlyABase(one);
  return partial != buildsOnlyABase(other) ? !partial : one.getName() > other.getName();
}

}  // namespace

bool isProjectFile(const llvm::DIFile* file, const llvm::Module& module) {
  const llvm::NamedMDNode* folders = module.getNamedMetadata(kSystemFoldersMetadata);
  const auto holdsFile = [&](const llvm::MDNode* folder) {
    return pathOf(file).starts_with(cast<llvm::MDString>(folder->getOperand(0))->getString());
  };
  return isUsersFile(file) && (!folders || llvm::none_of(folders->operands(), holdsFile));
}

Inventory::Inventory(llvm::Module& module) {
  std::vector<llvm::Function*> found;
  llvm::StringMap<std::size_t> variants;
  for (llvm::Function& function : module) {
    if (!isWrittenInSource(function)) continue;
    if (isConstructorOrDestructor(function.getName())) {
      const auto [entry, isNew] = variants.try_emplace(llvm::demangle(function.getName()), found.size());
      if (!isNew) {
        if (isBetterVariant(function, *found[entry->second])) found[entry->second] = &function;
        continue;
      }
    }
    found.push_back(&function);
  }
  functions.insert(found.begin(), found.end());

  for (llvm::GlobalVariable& global : module.globals()) {
    const llvm::DIGlobalVariable* source = variableOf(global);
    if (!global.isDeclaration() && source && !source->getName().empty() &&
        isProjectFile(source->getFile(), module)) {
      globals.insert(&global);
    }
  }
}

bool Inventory::holds(llvm::GlobalValue* value) const {
  if (auto* function = dyn_cast<llvm::Function>(value)) return functions.contains(function);
  auto* global = dyn_cast<llvm::GlobalVariable>(value);
  return global && globals.contains(global);
}

std::vector<llvm::GlobalValue*> rootsOf(llvm::Module& module, const Inventory& inventory) {
  std::vector<llvm::GlobalValue*> roots;
  for (llvm::GlobalValue& value : module.global_values()) {
    const bool stays = isa<llvm::Function>(value) ? !inventory.holds(&value) && !value.isDiscardableIfUnused()
                                                  : inventory.holds(&value) || !value.hasLocalLinkage();
    if (stays && !value.isDeclaration()) roots.push_back(&value);
  }
  return roots;
}

void eraseUnused(llvm::Module& module, llvm::ArrayRef<llvm::GlobalValue*> kept) {
  llvm::appendToCompilerUsed(module, kept);
  llvm::ModuleAnalysisManager analyses;
  llvm::GlobalDCEPass().run(module, analyses);
  if (llvm::GlobalVariable* list = module.getNamedGlobal("llvm.compiler.used")) list->eraseFromParent();
  for (llvm::GlobalValue& value : module.global_values()) value.removeDeadConstantUsers();
}

void setSystemFolders(llvm::Module& module, const std::vector<std::string>& folders) {
  llvm::LLVMContext& context = module.getContext();
  llvm::NamedMDNode* list = module.getOrInsertNamedMetadata(kSystemFoldersMetadata);
  list->clearOperands();
  for (const std::string& folder : folders)
    list->addOperand(llvm::MDNode::get(context, llvm::MDString::get(context, folder)));
}

void markSystemFolders(llvm::Module& module) {
  const char* list = std::getenv(instrument::kSystemFoldersVariable);
  if (!list || module.debug_compile_units().empty()) return;
  const std::string source = pathOf((*module.debug_compile_units_begin())->getFile());
  // A module from the user's build has been marked before, by the plugin.
  std::vector<std::string> folders;
  for (const llvm::MDNode* marked : module.getOrInsertNamedMetadata(kSystemFoldersMetadata)->operands())
    folders.emplace_back(cast<llvm::MDString>(marked->getOperand(0))->getString());
  for (const llvm::StringRef line : llvm::split(list, '\n')) {
    llvm::SmallString<256> folder;
    if (line.empty() || llvm::sys::fs::real_path(line, folder)) continue;
    folder += '/';
    // A project may name its own folder with -isystem, to silence warnings.
    if (source.starts_with(folder.str())) continue;
    folders.emplace_back(folder);
  }
  setSystemFolders(module, folders);
}

const llvm::DIGlobalVariable* variableOf(const llvm::GlobalVariable& global) {
  llvm::SmallVector<llvm::DIGlobalVariableExpression*, 1> expressions;
  global.getDebugInfo(expressions);
  return expressions.empty() ? nullptr : expressions.front()->getVariable();
}

std::vector<Variable> variablesOf(llvm::Function& function) {
  std::vector<Variable> variables;
  llvm::SmallPtrSet<const llvm::DILocalVariable*, 16> seen;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    for (llvm::DbgVariableRecord& record : llvm::filterDbgVars(instruction.getDbgRecordRange())) {
      if (record.isDbgValue() || record.getDebugLoc().getInlinedAt()) continue;
      llvm::Value* storage = record.isDbgAssign() ? record.getAddress() : record.getVariableLocationOp(0);
      if (storage && seen.insert(record.getVariable()).second) {
        variables.push_back({record.getVariable(), storage, record.getExpression()->startsWithDeref()});
      }
    }
  }
  return variables;
}

llvm::Function* calleeOf(const llvm::CallBase& call) {
  return dyn_cast<llvm::Function>(call.getCalledOperand()->stripPointerCastsAndAliases());
}

bool isAssertionFailure(const llvm::Instruction& instruction) {
  const auto* call = dyn_cast<llvm::CallBase>(&instruction);
  return call && call->getCalledOperand()->getName() == "__assert_fail";
}

}  // namespace saber::ir
