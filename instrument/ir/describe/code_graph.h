// The reference graph of the functions and globals in one LLVM module. It gives the symbols that a function
// depends on, and a hash of its code that is the same in whichever file the code is compiled. saber uses the
// hash in cache keys and to recognise identical code.
#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/hash.h"
#include "instrument/ir/describe/layout_names.h"
#include "instrument/ir/source/inventory.h"

namespace saber::ir {

class CodeGraph {
public:
  // With `layoutNames` its hashes are free of layout: they stay the same when a struct gets another field, a
  // function moves to another line, or a function that it calls is renamed.
  explicit CodeGraph(const Inventory& inventory, const LayoutNames* layoutNames = nullptr)
      : inventory_(inventory), layoutNames_(layoutNames) {}

  // Hashes the roots, and the library code and constant data that they lead to.
  Hash hash(std::span<llvm::GlobalValue* const> roots);

  // What the roots lead to. The search goes through library code, and stops at the other symbols.
  struct References {
    std::vector<std::string> symbols;  // the user's, and the undefined ones
    Hash libraryHash = 0;              // of the code and data on the way, with the roots
  };
  References references(std::span<llvm::GlobalValue* const> roots);

  struct Node {
    Hash hash = 0;  // other globals enter this hash only by their indexes in `targets`
    llvm::SetVector<llvm::GlobalValue*> targets;
  };

private:
  const Node& nodeOf(llvm::GlobalValue* value);
  bool isKnownByContents(llvm::GlobalValue* value) const;

  const Inventory& inventory_;
  const LayoutNames* layoutNames_;
  std::unordered_map<const llvm::GlobalValue*, Node> nodes_;
};

}  // namespace saber::ir
