#include "instrument/ir/compile/compile.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Verifier.h>

#include <algorithm>
#include <stdexcept>

#include "instrument/ir/compile/probes.h"
#include "instrument/ir/compile/steps.h"

namespace saber::ir {
namespace {

// With a probe on every access, adding GVN and InstCombine makes no measurable difference to the run time.
constexpr std::string_view kOptimisations = "function(early-cse,simplifycfg)";

void verify(const llvm::Module& module) {
  std::string problem;
  llvm::raw_string_ostream stream(problem);
  if (llvm::verifyModule(module, &stream))
    throw std::runtime_error("the instrumented module is invalid: " + problem);
}

// Does the steps that need the function exactly as clang emitted it.
UserFunction prepareUserFunction(llvm::Function& function) {
  UserFunction userFunction{&function, callAbiOf(function), countBranches(function, controlFlowOf(function))};
  fillLocals(function);
  return userFunction;
}

// `userFunction` is null for library code.
void addProbes(llvm::Function& function, UserFunction* userFunction, const Inventory& inventory,
               Backend& backend) {
  backend.promoteLocals(function);
  mergeBlocks(function);
  if (userFunction) {
    userFunction->nodes = traceAndBurnFuel(function, inventory);
    observeComparisons(function);
  } else {
    burnFuelInLoops(function);
  }
  checkArithmetic(function);
}

auto definitions(llvm::Module& module) {
  return llvm::make_filter_range(module,
                                 [](const llvm::Function& function) { return !function.isDeclaration(); });
}

}  // namespace

void eraseFunctions(llvm::Module& module, std::span<const std::uint32_t> positions) {
  if (positions.empty()) return;
  const Inventory inventory(module);
  std::vector<llvm::GlobalValue*> kept = rootsOf(module, inventory);
  for (const auto [position, function] : llvm::enumerate(inventory.functions)) {
    if (std::ranges::binary_search(positions, position)) {
      // A function with no debug information is in no Inventory, even if a reference keeps it alive.
      llvm::stripDebugInfo(*function);
    } else {
      kept.push_back(function);
    }
  }
  eraseUnused(module, kept);
}

std::string compile(llvm::Module& module, Tier tier, Assembly assembly) {
  Backend backend(tier);
  const Inventory inventory(module);
  std::vector<UserFunction> userFunctions;
  for (llvm::Function* function : inventory.functions)
    userFunctions.push_back(prepareUserFunction(*function));

  llvm::DenseMap<const llvm::Function*, UserFunction*> byCode;
  for (UserFunction& userFunction : userFunctions) byCode[userFunction.function] = &userFunction;
  normaliseSymbols(module);
  for (llvm::Function& function : definitions(module)) {
    lowerStringInstructions(function);
    normaliseBody(function, assembly);
    addProbes(function, byCode.lookup(&function), inventory, backend);
  }
  llvm::StripDebugInfo(module);
  if (module.getFunction("llvm.coro.id")) backend.run(module, "coro-early,cgscc(coro-split),coro-cleanup");
  inlineTinyLibraryFunctions(module, inventory, backend);
  CallProbes callProbes(inventory);
  for (llvm::Function& function : definitions(module)) {
    if (!inventory.holds(&function)) burnFuelOnEntry(function);
    callProbes.addTo(function);
    padVariadicCalls(function);
    moveArraysToCheckedStack(function);
    checkMemory(function);
  }
  const std::vector<llvm::GlobalVariable*> data = addUnitTable(module, userFunctions, inventory);

  // The two tiers differ only from here on, so they detect the same faults and use the same fuel.
  defineHelpers(module, tier);
  verify(module);
  if (tier == Tier::Optimised) backend.run(module, kOptimisations);
  for (llvm::GlobalVariable* global : data) surroundWithGaps(*global);
  return backend.emit(module);
}

}  // namespace saber::ir
