// Declares the steps by which saber-ir instruments the LLVM module of a source file, grouped by the file that
// implements them. They add the checks and counters of runtime/abi.h, including those for fuel, the budget of
// work that ends endless loops. compile.cpp runs the steps in order.
#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/Module.h>

#include <optional>
#include <span>

#include "instrument/ir/compile/compile.h"
#include "instrument/ir/source/call_abi.h"
#include "instrument/ir/source/decisions.h"
#include "instrument/ir/source/inventory.h"
#include "runtime/abi.h"

namespace saber::ir {

// normalise.cpp
void normaliseSymbols(llvm::Module& module);
// Removes the promises and hints by which an optimiser could change what a faulty call does.
void normaliseBody(llvm::Function& function, Assembly assembly);

// assembly.cpp. Returns true if it replaced the call.
bool lowerKnownAssembly(llvm::CallBase& call);
std::optional<abi::Stop> whyAssemblyIsForbidden(const llvm::CallBase& call, Assembly assembly);

// string_instructions.cpp
void lowerStringInstructions(llvm::Function& function);

// coverage.cpp. Returns the counters, or a null pointer if there are no branches.
llvm::Constant* countBranches(llvm::Function& function, const ControlFlow& flow);
void observeComparisons(llvm::Function& function);

// trace.cpp
// Returns the table of the function's TraceNodes.
llvm::GlobalVariable* traceAndBurnFuel(llvm::Function& function, const Inventory& inventory);
void burnFuelInLoops(llvm::Function& function);
void burnFuelOnEntry(llvm::Function& function);

// value_uses.cpp. For a MaskedNumber, `constant` is the number of the lowest bit that is tested.
struct UseOfValue {
  ValueUse use = ValueUse::Unknown;
  std::int32_t constant = 0;
};
UseOfValue useOf(const llvm::Value& value);

// calls.cpp
class CallProbes {
public:
  explicit CallProbes(const Inventory& inventory) : inventory_(inventory) {}
  void addTo(llvm::Function& function);

private:
  const Inventory& inventory_;
  llvm::StringMap<llvm::GlobalVariable*> sites_;  // equal calls share one description
};

// variadic_calls.cpp. It must run after CallProbes, whose descriptions list only the real arguments.
void padVariadicCalls(llvm::Function& function);

// arithmetic.cpp. Afterwards no operation yields an LLVM poison value.
void checkArithmetic(llvm::Function& function);

// inlining.cpp
void mergeBlocks(llvm::Function& function);
void inlineTinyLibraryFunctions(llvm::Module& module, const Inventory& inventory, Backend& backend);

// locals.cpp
void fillLocals(llvm::Function& function);
void moveArraysToCheckedStack(llvm::Function& function);

// memory.cpp. `isProvablySafe` tells whether an access is at a constant offset within a local, or is a read
// at a constant offset within a constant global.
enum class Access : std::uint8_t { Read, Write };
bool isProvablySafe(const llvm::Value* address, std::uint64_t size, Access access,
                    const llvm::DataLayout& layout);
void checkMemory(llvm::Function& function);

// unit_table.cpp
struct UserFunction {
  llvm::Function* function;
  CallAbi callAbi;
  llvm::Constant* counters;
  llvm::GlobalVariable* nodes = nullptr;
};
// Returns the globals that the table's spans cover.
std::vector<llvm::GlobalVariable*> addUnitTable(llvm::Module& module,
                                                std::span<const UserFunction> userFunctions,
                                                const Inventory& inventory);
void surroundWithGaps(llvm::GlobalVariable& global);

}  // namespace saber::ir
