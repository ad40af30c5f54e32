// Says what the numbers that follow from a layout stand for: a field's index, a struct's size, a line number.
// Code that is hashed with these names in place of the numbers keeps its hash when a struct gets another
// field, or a line is added above it. `saber diff` uses that to tell such code from code whose meaning has
// changed.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>

#include <map>
#include <string>
#include <vector>

namespace saber::ir {

class LayoutNames {
public:
  explicit LayoutNames(const llvm::Module& module);

  // The name of one of the user's structs or classes, or null for any other type.
  const std::string* nameOf(const llvm::Type& type) const;
  // Such as "sizeof Node". Empty if the operand means only itself.
  std::string meaningOf(const llvm::Use& operand) const;

private:
  struct Record {
    std::string name;
    std::vector<std::string> fields;  // for each element of the LLVM type; empty where it is not known
  };

  std::string sizeName(const llvm::Function& user, std::uint64_t size) const;

  llvm::DenseMap<const llvm::Type*, Record> records_;
  std::multimap<std::uint64_t, const llvm::Type*> bySize_;
};

}  // namespace saber::ir
