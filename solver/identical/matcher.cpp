#include "solver/identical/matcher.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>

#include "instrument/ir/source/inventory.h"
#include "solver/code/objects.h"
#include "solver/code/source_types.h"
#include "solver/identical/bodies.h"
#include "solver/refusal.h"

namespace saber::solver {
namespace {

// The size of a function and all its callees above which inlining them all is not worth its time.
constexpr std::size_t kLargestFlattened = 3'000;

// Whether only its contents matter, as for a string literal or a table that is only indexed.
bool isPlainData(const llvm::GlobalVariable& variable) {
  if (!variable.isConstant() || variable.isDeclaration()) return false;
  return variable.hasGlobalUnnamedAddr() || (variable.hasLocalLinkage() && pointersIntoPrivate(variable));
}

// Finds the functions that clang writes to give a C++ global its first value.
void collectInitialisers(const llvm::Value& value, std::vector<const llvm::Function*>& found) {
  for (const llvm::User* user : value.users()) {
    if (isa<llvm::ConstantExpr>(user)) collectInitialisers(*user, found);
    const auto* instruction = dyn_cast<llvm::Instruction>(user);
    if (instruction && instruction->getFunction()->getName().starts_with("__cxx_global_var_init") &&
        !llvm::is_contained(found, instruction->getFunction())) {
      found.push_back(instruction->getFunction());
    }
  }
}

std::vector<const llvm::Function*> initialisersOf(const llvm::GlobalVariable& variable) {
  std::vector<const llvm::Function*> found;
  collectInitialisers(variable, found);
  llvm::sort(found, [](const auto* one, const auto* other) {
    return one->getName().compare_numeric(other->getName()) < 0;
  });
  return found;
}

// The layout matters, and the name of a struct does not.
bool sameAggregateLayout(llvm::Type* one, llvm::Type* other) {
  if (one->getTypeID() != other->getTypeID()) return false;
  const auto* record = dyn_cast<llvm::StructType>(one);
  if (record && record->isPacked() != cast<llvm::StructType>(other)->isPacked()) return false;
  if (one->isArrayTy() && one->getArrayNumElements() != other->getArrayNumElements()) return false;
  return one == other ||
         (one->isAggregateType() && llvm::equal(one->subtypes(), other->subtypes(), sameAggregateLayout));
}

}  // namespace

ArgumentMap positionalArguments(const llvm::Function& function) {
  ArgumentMap arguments;
  for (const llvm::Argument& argument : function.args()) arguments.emplace_back(argument.getArgNo());
  return arguments;
}

// While a pair is being decided, it is assumed to be the same. That is how recursion and cyclic data match.
bool Matcher::decideOnce(Pair pair, FunctionRef<bool()> decide) {
  if (const auto [known, isNew] = decided_.try_emplace(pair, true); !isNew) return known->second;
  const std::size_t before = accepted_.size();
  accepted_.push_back(pair);
  const auto forget = [&] {
    for (; accepted_.size() > before; accepted_.pop_back()) decided_.erase(accepted_.back());
  };
  try {
    if (decide()) return true;
  } catch (const Refusal&) {
    // What cannot be read is not the same.
  }
  forget();
  return decided_[pair] = false;
}

std::array<llvm::Function*, 2> Matcher::withOwnCalleesInlined(llvm::Function& one, llvm::Function& other) {
  const auto known = partlyInlined_.find({&one, &other});
  if (known != partlyInlined_.end()) return known->second;
  return partlyInlined_[{&one, &other}] = {&first_.inlinedExcept(one, second_.nearbyCallees(other)),
                                           &second_.inlinedExcept(other, first_.nearbyCallees(one))};
}

bool Matcher::sameCode(llvm::Function& one, llvm::Function& other, const ArgumentMap& arguments) {
  std::array<llvm::Function*, 2> tried{};
  const auto match = [&](std::array<llvm::Function*, 2> forms) {
    return forms != std::exchange(tried, forms) && sameBody(*forms[0], *forms[1], arguments, *this);
  };
  if (match({&first_.checked(one), &second_.checked(other)}) ||
      match({&first_.simplified(one), &second_.simplified(other)}) ||
      match(withOwnCalleesInlined(one, other))) {
    return true;
  }
  return std::max(first_.totalSize(one), second_.totalSize(other)) <= kLargestFlattened &&
         match({&first_.flattened(one), &second_.flattened(other)});
}

bool Matcher::sameCallee(const llvm::GlobalValue& one, const llvm::GlobalValue& other) {
  auto* left = dyn_cast<llvm::Function>(&first_.modules().resolve(one));
  auto* right = dyn_cast<llvm::Function>(&second_.modules().resolve(other));
  if (!left || !right || left->isDeclaration() != right->isDeclaration()) return false;
  if (left->isDeclaration()) return left->getName() == right->getName();
  return left->getFunctionType() == right->getFunctionType() &&
         decideOnce({left, right}, [&] { return sameCode(*left, *right, positionalArguments(*left)); });
}

bool Matcher::sameSymbol(const llvm::GlobalValue& one, const llvm::GlobalValue& other) {
  const auto* left = dyn_cast<llvm::GlobalVariable>(&first_.modules().resolve(one));
  const auto* right = dyn_cast<llvm::GlobalVariable>(&second_.modules().resolve(other));
  // The address of a function can be compared, so two functions with the same code are still two values.
  if (!left || !right) return one.getName() == other.getName() && sameCallee(one, other);
  return decideOnce({left, right}, [&] { return sameVariable(*left, *right); });
}

bool Matcher::sameVariable(const llvm::GlobalVariable& one, const llvm::GlobalVariable& other) {
  if (one.isDeclaration() != other.isDeclaration() || one.isConstant() != other.isConstant()) return false;
  if (!isPlainData(one) || !isPlainData(other)) {
    // Static variables of two files can have one name, so each variable keeps its first partner.
    if (one.getName() != other.getName() || partners_.try_emplace(&one, &other).first->second != &other ||
        partners_.try_emplace(&other, &one).first->second != &one) {
      return false;
    }
    const llvm::DIGlobalVariable* left = ir::variableOf(one);
    const llvm::DIGlobalVariable* right = ir::variableOf(other);
    if (left && right && !haveSameMeaning(left->getType(), right->getType())) return false;
  }
  return one.isDeclaration() || sameInitialisers(one, other);
}

bool Matcher::sameInitialisers(const llvm::GlobalVariable& one, const llvm::GlobalVariable& other) {
  if (!sameConstant(*one.getInitializer(), *other.getInitializer())) return false;
  return one.isConstant() ||
         llvm::equal(initialisersOf(one), initialisersOf(other),
                     [&](const auto* left, const auto* right) { return sameCallee(*left, *right); });
}

bool Matcher::sameOperands(const llvm::Constant& one, const llvm::Constant& other) {
  return llvm::equal(one.operand_values(), other.operand_values(), [&](const auto* left, const auto* right) {
    return sameConstant(*cast<llvm::Constant>(left), *cast<llvm::Constant>(right));
  });
}

bool Matcher::sameExpression(const llvm::ConstantExpr& one, const llvm::ConstantExpr& other) {
  if (one.getOpcode() != other.getOpcode()) return false;
  const auto* left = dyn_cast<llvm::GEPOperator>(&one);
  if (!left) return sameOperands(one, other);
  std::array offsets{llvm::APInt(64, 0), llvm::APInt(64, 0)};
  const llvm::DataLayout& layout = first_.modules().layout();
  return left->accumulateConstantOffset(layout, offsets[0]) &&
         cast<llvm::GEPOperator>(other).accumulateConstantOffset(layout, offsets[1]) &&
         offsets[0] == offsets[1] && sameConstant(*one.getOperand(0), *other.getOperand(0));
}

bool Matcher::sameConstant(const llvm::Constant& one, const llvm::Constant& other) {
  if (!sameAggregateLayout(one.getType(), other.getType())) return false;
  if (const auto* symbol = dyn_cast<llvm::GlobalValue>(&one))
    return isa<llvm::GlobalValue>(other) && sameSymbol(*symbol, cast<llvm::GlobalValue>(other));
  if (one.getValueID() != other.getValueID()) return false;
  if (isa<llvm::ConstantAggregateZero, llvm::UndefValue>(one)) return true;
  if (isa<llvm::ConstantData>(one)) return &one == &other;
  if (isa<llvm::ConstantAggregate>(one)) return sameOperands(one, other);
  if (const auto* label = dyn_cast<llvm::BlockAddress>(&one)) {
    // sameBody pairs such blocks only with the block at the same position.
    const auto& otherLabel = cast<llvm::BlockAddress>(other);
    first_.checked(*label->getFunction());
    second_.checked(*otherLabel.getFunction());
    return positionOf(*label->getBasicBlock()) == positionOf(*otherLabel.getBasicBlock()) &&
           sameCallee(*label->getFunction(), *otherLabel.getFunction());
  }
  const auto* expression = dyn_cast<llvm::ConstantExpr>(&one);
  return expression && sameExpression(*expression, cast<llvm::ConstantExpr>(other));
}

}  // namespace saber::solver
