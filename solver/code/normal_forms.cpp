#include "solver/code/normal_forms.h"

#include <llvm/Analysis/InlineCost.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "solver/code/markers.h"
#include "solver/code/promotion.h"
#include "solver/refusal.h"

namespace saber::solver {
namespace {

// None of these passes looks at a callee's code or at a global's other uses.
constexpr std::string_view kPasses = "early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,adce";
// The passes enable one another, and removing a check enables them again.
constexpr int kRounds = 3;

// In instructions as clang emits them, with those of all callees. A larger callee stays a call.
constexpr std::size_t kLargestInlined = 3'000;
// In simplified instructions. Nothing more is inlined into a function that has grown by this much.
constexpr std::size_t kMostGrowth = 3'000;
constexpr int kNearbyLevels = 3;

std::vector<std::pair<llvm::CallBase*, llvm::Function*>> definedCallsOf(llvm::Function& function,
                                                                        Modules& modules) {
  std::vector<std::pair<llvm::CallBase*, llvm::Function*>> calls;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* call = dyn_cast<llvm::CallBase>(&instruction);
    if (llvm::Function* callee = call ? modules.definedCallee(*call) : nullptr)
      calls.emplace_back(call, callee);
  }
  return calls;
}

llvm::Function& copyOf(llvm::Function& function) {
  llvm::ValueToValueMapTy copies;
  llvm::Function* copy = llvm::CloneFunction(&function, copies);
  copy->setName("");
  return *copy;
}

bool canBeInlined(llvm::Function& body) {
  return !body.isVarArg() && isFullyChecked(body) && llvm::isInlineViable(body).isSuccess();
}

void inlineCall(llvm::CallBase& call, llvm::Function& body) {
  llvm::Value* original = call.getCalledOperand();
  call.setCalledOperand(&body);
  llvm::InlineFunctionInfo information;
  if (!llvm::InlineFunction(call, information).isSuccess()) call.setCalledOperand(original);
}

}  // namespace

llvm::Function& NormalForms::checked(llvm::Function& function) {
  if (!checked_.contains(&function)) {
    totalSize(function);  // so that it does not count the checks
    insertChecks(function, modules_, errno_);
    checked_.insert(&function);
  }
  return function;
}

void NormalForms::simplify(llvm::Function& copy) {
  for (int round = 0; round < kRounds; ++round) {
    const unsigned before = copy.getInstructionCount();
    promoteLocals(copy, backend_);
    numberUninitialisedValues(copy);
    backend_.run(copy, kPasses);
    removeKeepMarkers(copy);
    removeNeedlessChecks(copy);
    if (copy.getInstructionCount() == before) break;
  }
  // The passes note facts that they have derived, and which ones they find depends on chance.
  for (llvm::Instruction& instruction : llvm::instructions(copy)) instruction.dropPoisonGeneratingFlags();
}

llvm::Function& NormalForms::simplified(llvm::Function& function) {
  if (llvm::Function* known = simplified_.lookup(&function)) return *known;
  llvm::Function* form = &checked(function);
  if (isFullyChecked(function)) {
    form = &copyOf(function);
    simplify(*form);
  }
  return *(simplified_[&function] = form);
}

llvm::Function& NormalForms::inlined(llvm::Function& function, FunctionRef<bool(llvm::Function&)> isWanted,
                                     Forms& made) {
  if (llvm::Function* known = made.lookup(&function)) return *known;
  llvm::Function& plain = simplified(function);
  const auto isInlined = [&](const std::pair<llvm::CallBase*, llvm::Function*>& call) {
    llvm::Function& callee = *call.second;
    const bool isInProgress = made.contains(&callee) && !made.lookup(&callee);
    return !isInProgress && isWanted(callee) && totalSize(callee) <= kLargestInlined && canBeInlined(callee);
  };
  made[&function] = nullptr;
  if (!isFullyChecked(function) || llvm::none_of(definedCallsOf(plain, modules_), isInlined))
    return *(made[&function] = &plain);

  llvm::Function& copy = copyOf(plain);
  std::size_t growth = 0;
  for (const auto& call : definedCallsOf(copy, modules_)) {
    if (growth > kMostGrowth || !isInlined(call)) continue;
    llvm::Function& body = inlined(*call.second, isWanted, made);
    growth += body.getInstructionCount();
    inlineCall(*call.first, body);
  }
  simplify(copy);
  return *(made[&function] = &copy);
}

llvm::Function& NormalForms::inlinedExcept(llvm::Function& function, const llvm::StringSet<>& kept) {
  Forms made;
  return inlined(function, [&](llvm::Function& callee) { return !kept.contains(callee.getName()); }, made);
}

llvm::Function& NormalForms::flattened(llvm::Function& function) {
  if (llvm::Function* known = flattened_.lookup(&function)) return *known;
  llvm::Function& form = inlinedExcept(function, {});
  return *(flattened_[&function] = &form);
}

llvm::Function& NormalForms::withClosedLoops(llvm::Function& form) {
  require(isFullyChecked(form));
  llvm::Function*& closed = closed_[&form];
  if (!closed) {
    closed = &copyOf(form);
    backend_.run(*closed, "lcssa");
  }
  return *closed;
}

llvm::StringSet<> NormalForms::nearbyCallees(llvm::Function& function) {
  llvm::StringSet<> names;
  std::vector<llvm::Function*> level{&function};
  for (int depth = 0; depth < kNearbyLevels; ++depth) {
    for (llvm::Function* caller : std::exchange(level, {})) {
      for (const auto& [call, callee] : definedCallsOf(*caller, modules_)) {
        if (names.insert(callee->getName()).second) level.push_back(callee);
      }
    }
  }
  return names;
}

std::size_t NormalForms::totalSize(llvm::Function& function) {
  std::size_t size = function.getInstructionCount();
  // A recursive call finds this entry, and so counts the function's own size once more.
  if (const auto [known, isNew] = totalSizes_.try_emplace(&function, size); !isNew) return known->second;
  for (const auto& [call, callee] : definedCallsOf(function, modules_)) {
    if (size > kLargestInlined) break;
    size += totalSize(*callee);
  }
  return totalSizes_[&function] = size;
}

}  // namespace saber::solver
