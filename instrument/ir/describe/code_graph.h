// What each function and global refers to, and hashes of code that hold from file to file.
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

  // Of the roots, and of the library code and constant data that they lead to.
  Hash hash(std::span<llvm::GlobalValue* const> roots);
  // The user's symbols and the undefined ones that the roots lead to, without passing through any of them.
  std::vector<std::string> references(std::span<llvm::GlobalValue* const> roots);

  struct Node {
    Hash hash = 0;  // in which other globals are only their places in `targets`
    llvm::SetVector<llvm::GlobalValue*> targets;
  };

private:
  const Node& nodeOf(llvm::GlobalValue* value);
  bool isKnownByContents(llvm::GlobalValue* value) const;

  const Inventory& inventory_;
  std::unordered_map<const llvm::GlobalValue*, Node> nodes_;
};

}  // namespace saber::ir
