// Decides whether a function, a constant or a global of the first side is the same as one of the second,
// without a solver. In every pair of arguments here, the first belongs to the first side.
#pragma once

#include <llvm/IR/Constants.h>

#include <array>
#include <map>
#include <vector>

#include "solver/code/normal_forms.h"

namespace saber::solver {

// For each IR argument of the first function, the position of the second's that gets the same value.
using ArgumentMap = std::vector<std::optional<unsigned>>;

// Gives each argument the partner at its own position.
ArgumentMap positionalArguments(const llvm::Function& function);

class Matcher {
public:
  Matcher(NormalForms& first, NormalForms& second) : first_(first), second_(second) {}

  // Whether some normal form of the two definitions is the same code.
  bool sameCode(llvm::Function& one, llvm::Function& other, const ArgumentMap& arguments);

  // Whether calling them has the same effect. Their names matter only if they are not defined.
  bool sameCallee(const llvm::GlobalValue& one, const llvm::GlobalValue& other);
  // Whether they have the same value. For addresses, whether one can stand for the other.
  bool sameConstant(const llvm::Constant& one, const llvm::Constant& other);

  // The two functions with only those callees inlined that the other does not call.
  std::array<llvm::Function*, 2> withOwnCalleesInlined(llvm::Function& one, llvm::Function& other);

private:
  using Pair = std::pair<const llvm::Value*, const llvm::Value*>;

  bool decideOnce(Pair pair, FunctionRef<bool()> decide);
  bool sameSymbol(const llvm::GlobalValue& one, const llvm::GlobalValue& other);
  bool sameVariable(const llvm::GlobalVariable& one, const llvm::GlobalVariable& other);
  bool sameInitialisers(const llvm::GlobalVariable& one, const llvm::GlobalVariable& other);
  bool sameExpression(const llvm::ConstantExpr& one, const llvm::ConstantExpr& other);
  bool sameOperands(const llvm::Constant& one, const llvm::Constant& other);

  NormalForms& first_;
  NormalForms& second_;
  std::map<Pair, bool> decided_;
  std::vector<Pair> accepted_;  // in order, so that those that relied on a failed assumption can be forgotten
  llvm::DenseMap<const llvm::Value*, const llvm::Value*> partners_;  // of variables, in both directions
  std::map<Pair, std::array<llvm::Function*, 2>> partlyInlined_;
};

}  // namespace saber::solver
