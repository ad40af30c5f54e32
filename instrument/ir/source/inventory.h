// Lists the functions and globals of an LLVM module that the user wrote, as opposed to those from system
// headers or made by the compiler. Indexing and instrumentation both number them in this order, so their
// tables match. Also has small helpers for finding variables and callees.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>

namespace saber::ir {

struct Inventory {
  // One for each function of the source. The other variants of a constructor or destructor count as library
  // code, as do initialisers and virtual thunks.
  llvm::SetVector<llvm::Function*> functions;
  llvm::SetVector<llvm::GlobalVariable*> globals;

  explicit Inventory(llvm::Module& module);
  bool holds(llvm::GlobalValue* value) const;
};

// The definitions that stay in a module whichever of the user's functions are dropped.
std::vector<llvm::GlobalValue*> rootsOf(llvm::Module& module, const Inventory& inventory);
// Erases all that neither `kept` nor a definition that is visible to other files leads to.
void eraseUnused(llvm::Module& module, llvm::ArrayRef<llvm::GlobalValue*> kept);

// Notes in the module which folders hold system headers, as kSystemFoldersVariable lists them, so that every
// later Inventory of it leaves out the same functions.
void markSystemFolders(llvm::Module& module);
// Replaces those folders. Each must end with a slash.
void setSystemFolders(llvm::Module& module, const std::vector<std::string>& folders);
// Whether the file is neither the system's nor in one of those folders.
bool isProjectFile(const llvm::DIFile* file, const llvm::Module& module);

const llvm::DIGlobalVariable* variableOf(const llvm::GlobalVariable& global);

// Where a function's named variables and parameters are stored, in order of appearance.
struct Variable {
  const llvm::DILocalVariable* source;
  llvm::Value* storage;
  bool isIndirect;  // `storage` holds its address
};
std::vector<Variable> variablesOf(llvm::Function& function);

// The function that a call names, directly or by an alias; null if the call is indirect.
llvm::Function* calleeOf(const llvm::CallBase& call);
bool isAssertionFailure(const llvm::Instruction& instruction);

}  // namespace saber::ir
