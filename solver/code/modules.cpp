#include "solver/code/modules.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Support/MemoryBuffer.h>

#include <stdexcept>

#include "instrument/ir/compile/steps.h"
#include "solver/code/objects.h"
#include "solver/refusal.h"

namespace saber::solver {
namespace {

llvm::Module* openModule(const std::string& path) {
  // It owns the modules. The process exits without freeing them, to save the time.
  static llvm::LLVMContext context;
  auto bytes = llvm::MemoryBuffer::getFile(path);
  if (!bytes) throw std::runtime_error("cannot read " + path + ": " + bytes.getError().message());
  auto module = llvm::getOwningLazyBitcodeModule(std::move(*bytes), context, /*ShouldLazyLoadMetadata=*/true);
  if (!module)
    throw std::runtime_error(path + " is not bitcode of LLVM 19: " + llvm::toString(module.takeError()));
  if (!llvm::StringRef((*module)->getTargetTriple()).starts_with("x86_64") ||
      (*module)->getDataLayout().getPointerSize() != 8) {
    throw std::runtime_error(path + " is not compiled for x86-64");
  }
  return module->release();
}

}  // namespace

Modules::Modules(const ModulePaths& paths) {
  if (paths.empty()) throw std::runtime_error("the request names no module");
  for (const std::string& path : paths) {
    for (llvm::GlobalValue& symbol : modules_.emplace_back(openModule(path))->global_values()) {
      if (symbol.isDeclaration() || symbol.hasLocalLinkage()) continue;
      llvm::GlobalValue*& chosen = exported_[symbol.getName()];
      if (chosen && !chosen->isWeakForLinker() && !symbol.isWeakForLinker())
        ambiguous_.insert(symbol.getName());
      if (!chosen || (chosen->isWeakForLinker() && !symbol.isWeakForLinker())) chosen = &symbol;
    }
  }
}

void Modules::read(llvm::Module& module) {
  if (module.isMaterialized()) return;
  if (llvm::Error error = module.materializeAll())
    throw std::runtime_error("cannot read " + module.getName().str() + ": " +
                             llvm::toString(std::move(error)));
  module.setIsNewDbgInfoFormat(true);
  ir::normaliseSymbols(module);
  // Many tables are static without being declared const.
  for (llvm::GlobalVariable& variable : module.globals()) {
    if (variable.hasLocalLinkage() && isOnlyRead(variable)) variable.setConstant(true);
  }
}

llvm::Function& Modules::userFunction(const std::string& symbol) {
  read(*modules_.front());
  llvm::Function* function = modules_.front()->getFunction(symbol);
  if (!function || function->isDeclaration() || !function->getSubprogram())
    throw std::runtime_error("the module does not define " + symbol);
  return *function;
}

llvm::GlobalValue& Modules::resolve(const llvm::GlobalValue& symbol) {
  auto* found = const_cast<llvm::GlobalValue*>(&symbol);
  // As in a worker, a file calls its own copy of a weak function, and all files share weak data.
  if (found->isDeclaration() || (found->isWeakForLinker() && isa<llvm::GlobalVariable>(found))) {
    require(!ambiguous_.contains(found->getName()));
    if (llvm::GlobalValue* definition = exported_.lookup(found->getName())) found = definition;
  }
  read(*found->getParent());
  return *cast<llvm::GlobalValue>(isa<llvm::GlobalValue>(found->stripPointerCastsAndAliases())
                                      ? found->stripPointerCastsAndAliases()
                                      : found);
}

llvm::Function* Modules::definedCallee(const llvm::CallBase& call) {
  const auto* named = dyn_cast<llvm::GlobalValue>(call.getCalledOperand());
  auto* callee = named ? dyn_cast<llvm::Function>(&resolve(*named)) : nullptr;
  return callee && !callee->isDeclaration() && callee->getFunctionType() == call.getFunctionType() ? callee
                                                                                                   : nullptr;
}

bool Modules::usesErrno() const {
  return llvm::any_of(modules_, [](const auto& module) { return module->getFunction("__errno_location"); });
}

}  // namespace saber::solver
