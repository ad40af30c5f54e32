// Converts the types in LLVM's debug information into saber's own Type records, with their sizes, fields and
// template arguments. The table is stored with the description of a source file, and saber builds test inputs
// from it.
#pragma once

#include <llvm/IR/DebugInfoMetadata.h>

#include <map>
#include <tuple>
#include <vector>

#include "core/type.h"

namespace saber::ir {

class TypeTable {
public:
  TypeTable();

  TypeId add(const llvm::DIType* type);
  // Returns all the types that were added, and all that they refer to.
  std::vector<Type> finish();

private:
  Type& at(TypeId id) { return types_[static_cast<std::size_t>(id)]; }
  TypeId append(Type type);
  TypeId addUnique(Type type);
  TypeId addComplex(std::uint64_t partSize);
  TypeId addArray(const llvm::DICompositeType& array);
  TypeId addFunction(const llvm::DISubroutineType& function);
  TypeId addComposite(const llvm::DICompositeType& composite, const llvm::DIType* alias);
  void addTemplateArguments(llvm::DINodeArray parameters, Type& type);
  void complete(TypeId id, const llvm::DICompositeType& composite);
  std::uint32_t align(TypeId id);
  std::string spell(TypeId id, bool isConst, const std::string& declarator);

  std::vector<Type> types_;
  std::map<std::tuple<TypeKind, std::string, TypeId, bool, std::uint64_t, std::vector<TypeId>>, TypeId>
      unique_;
  llvm::DenseMap<const llvm::DIType*, TypeId> composites_;
  // The types whose fields `finish` has yet to add. Deferring them avoids deep recursion on a long chain of
  // types.
  std::vector<std::pair<TypeId, const llvm::DICompositeType*>> incomplete_;
};

}  // namespace saber::ir
