// Gives each function of one side in several forms, which all behave as the original does. The later forms
// hide more of how the source was written, and cost more to make. Each is made when it is first asked for.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringSet.h>

#include "core/function_ref.h"
#include "instrument/ir/backend.h"
#include "solver/code/checks.h"
#include "solver/code/modules.h"

namespace saber::solver {

// Every `function` here is a definition in the modules. The forms other than `checked` are nameless copies.
class NormalForms {
public:
  NormalForms(Modules& modules, ir::Backend& backend, Errno errnoUse)
      : modules_(modules), backend_(backend), errno_(errnoUse) {}

  Modules& modules() const { return modules_; }

  // The function itself, after its checks were inserted.
  llvm::Function& checked(llvm::Function& function);
  // With its locals in registers, and with canonical expressions and branches.
  llvm::Function& simplified(llvm::Function& function);
  // Also with its callees inlined, unless they are large or are named in `kept`.
  llvm::Function& inlinedExcept(llvm::Function& function, const llvm::StringSet<>& kept);
  // With all callees inlined that are not large.
  llvm::Function& flattened(llvm::Function& function);

  // Returns a copy of one of the forms above, in which a value leaves a loop only through a phi.
  llvm::Function& withClosedLoops(llvm::Function& form);

  // The names of the defined functions that are called within a few levels.
  llvm::StringSet<> nearbyCallees(llvm::Function& function);
  // Roughly how many instructions clang emitted for the function and for each of its calls, however deep.
  std::size_t totalSize(llvm::Function& function);

private:
  using Forms = llvm::DenseMap<const llvm::Function*, llvm::Function*>;

  llvm::Function& inlined(llvm::Function& function, FunctionRef<bool(llvm::Function&)> isWanted, Forms& made);
  void simplify(llvm::Function& copy);

  Modules& modules_;
  ir::Backend& backend_;
  Errno errno_;
  llvm::DenseSet<const llvm::Function*> checked_;
  Forms simplified_;
  Forms flattened_;
  Forms closed_;
  llvm::DenseMap<const llvm::Function*, std::size_t> totalSizes_;
};

}  // namespace saber::solver
