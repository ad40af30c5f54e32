// What can be read off the unoptimised body of one function.
#pragma once

#include <string>
#include <vector>

#include "core/unit.h"
#include "instrument/ir/source/inventory.h"

namespace saber::ir {

// As in Function::trivial and Function::forwardsTo.
std::string whyTrivial(llvm::Function& function, const Inventory& inventory);
std::string forwardedSymbol(llvm::Function& function);

// Adds the function's literals to `constants`, each once.
void collectConstants(const llvm::Function& function, Constants& constants);

std::vector<std::string> fieldsUsedBy(llvm::Function& method);
bool isRead(const llvm::Value* storage);
// Whether anything but a store in a static initialiser might write through this address.
bool mayBeWritten(const llvm::GlobalVariable& global);
bool isStaticInitialiser(const llvm::Function& function);

}  // namespace saber::ir
