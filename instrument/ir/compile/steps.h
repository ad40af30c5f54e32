// The steps of instrumentation. compile.cpp gives their order.
#pragma once

#include <llvm/IR/Module.h>

#include <optional>
#include <span>

#include "instrument/ir/compile/compile.h"
#include "instrument/ir/source/call_plan.h"
#include "instrument/ir/source/decisions.h"
#include "instrument/ir/source/inventory.h"
#include "runtime/abi.h"

namespace saber::ir {

// normalise.cpp
void normaliseSymbols(llvm::Module& module);
// Removes the promises and hints by which an optimiser could change what a faulty call does.
void normaliseBody(llvm::Function& function, Assembly assembly);

// assembly.cpp
// True if it replaced the call.
bool lowerKnownAssembly(llvm::CallBase& call);
std::optional<abi::Stop> whyAssemblyIsForbidden(const llvm::CallBase& call, Assembly assembly);

// string_instructions.cpp
void lowerStringInstructions(llvm::Function& function);

// coverage.cpp. Gives the counters, or a null pointer if there are no branches.
llvm::Constant* countBranches(llvm::Function& function, const ControlFlow& flow);
void observeComparisons(llvm::Function& function);

// trace.cpp
void traceAndBurnFuel(llvm::Function& function, const Inventory& inventory);
void burnFuelInLoops(llvm::Function& function);
void burnFuelOnEntry(llvm::Function& function);

// arithmetic.cpp. Afterwards no operation gives poison.
enum class Overflow : std::uint8_t { Stops, Wraps };
void checkArithmetic(llvm::Function& function, Overflow overflow);

// inlining.cpp
void mergeBlocks(llvm::Function& function);
void inlineTinyLibraryFunctions(llvm::Module& module, const Inventory& inventory, Backend& backend);

// locals.cpp
void fillLocals(llvm::Function& function);
void moveArraysToCheckedStack(llvm::Function& function);

// memory.cpp
// Whether the access is at a constant place within a local, or within a constant global that it only reads.
enum class Access : std::uint8_t { Read, Write };
bool isProvablySafe(const llvm::Value* address, std::uint64_t size, Access access,
                    const llvm::DataLayout& layout);
void checkMemory(llvm::Function& function);

// unit_table.cpp
struct Subject {
  llvm::Function* function;
  CallPlan plan;
  llvm::Constant* counters;
};
// Gives the globals that the table's spans cover.
std::vector<llvm::GlobalVariable*> addUnitTable(llvm::Module& module, std::span<const Subject> subjects,
                                                const Inventory& inventory);
void surroundWithGaps(llvm::GlobalVariable& global);

}  // namespace saber::ir
