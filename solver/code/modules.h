// The modules of one side of a question. They are not linked into one. Instead a symbol is resolved when it
// is needed, and only then is the code of its module read.
#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>

#include <vector>

#include "solver/protocol.h"

namespace saber::solver {

// Throws std::runtime_error if a file cannot be read, or is not bitcode for x86-64.
class Modules {
public:
  explicit Modules(const ModulePaths& paths);

  llvm::Module& own() { return *modules_.front(); }
  // A function with debug information that the first module defines. Throws if there is none.
  llvm::Function& userFunction(const std::string& symbol);

  // Returns the definition that the symbol refers to, or its declaration if no module defines it. Throws
  // Refusal if several modules could provide it.
  llvm::GlobalValue& resolve(const llvm::GlobalValue& symbol);
  // Returns null unless the call names a function that is defined, and passes it arguments of its types.
  llvm::Function* definedCallee(const llvm::CallBase& call);

  bool usesErrno() const;
  const llvm::DataLayout& layout() const { return modules_.front()->getDataLayout(); }

private:
  void read(llvm::Module& module);

  std::vector<llvm::Module*> modules_;
  llvm::StringMap<llvm::GlobalValue*> exported_;
  llvm::StringSet<> ambiguous_;  // the names that have more than one strong definition
};

}  // namespace saber::solver
