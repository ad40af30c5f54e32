// The reference graph of the functions and globals in one LLVM module. It gives the symbols that a function
// depends on, and a hash of its code that is the same in whichever file the code is compiled. saber uses the
// hash in cache keys and to recognise identical code.
#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/hash.h"
#include "instrument/ir/source/inventory.h"

namespace saber::ir {

class CodeGraph {
public:
  explicit CodeGraph(const Inventory& inventory) : inventory_(inventory) {}

  // Hashes the roots, and the library code and constant data that they lead to.
  Hash hash(std::span<llvm::GlobalValue* const> roots);
  // Returns the user's symbols and the undefined symbols that the roots lead to. The search goes through
  // library code, but stops at each of those.
  std::vector<std::string> references(std::span<llvm::GlobalValue* const> roots);

  struct Node {
    Hash hash = 0;  // other globals enter this hash only by their indexes in `targets`
    llvm::SetVector<llvm::GlobalValue*> targets;
  };

private:
  const Node& nodeOf(llvm::GlobalValue* value);
  bool isKnownByContents(llvm::GlobalValue* value) const;

  const Inventory& inventory_;
  std::unordered_map<const llvm::GlobalValue*, Node> nodes_;
};

}  // namespace saber::ir
