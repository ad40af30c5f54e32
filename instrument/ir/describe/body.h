// Static analyses of one function's unoptimised LLVM IR, which indexing stores in the function's description:
// whether it is trivial (such as a getter) or only forwards to another, which constants and fields it uses,
// and which parameters it reads. One more analysis tells whether a global may be written.
#pragma once

#include <string>
#include <vector>

#include "core/unit.h"
#include "instrument/ir/source/inventory.h"

namespace saber::ir {

// These compute Function::trivial and Function::forwardsTo.
std::string whyTrivial(llvm::Function& function, const Inventory& inventory);
std::string forwardedSymbol(llvm::Function& function);

// Adds the function's literals to `constants`, each once.
void collectConstants(const llvm::Function& function, Constants& constants);

std::vector<std::string> fieldsUsedBy(llvm::Function& method);
bool isRead(const llvm::Value* storage);
// Whether anything other than a store in a static initialiser might write to the global.
bool mayBeWritten(const llvm::GlobalVariable& global);
bool isStaticInitialiser(const llvm::Function& function);

}  // namespace saber::ir
