// The probes that saber's clang plugin inserts into the user's build: small pieces of code that call the
// recorder (runtime/recorder/hooks.h) during `saber record`, and do nothing otherwise. They report function
// calls, local variables, and the start and end of each test.
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <cstddef>

namespace saber::instrument {

// An IRBuilder with helpers for emitting calls of the recorder's hooks.
class ProbeBuilder : public llvm::IRBuilder<> {
public:
  // `table` is the module's recorder::Module.
  explicit ProbeBuilder(llvm::GlobalVariable& table) : IRBuilder(table.getContext()), table_(table) {}

  llvm::GlobalVariable* table() const { return &table_; }

  void moveBefore(llvm::Instruction* instruction);
  // Continues in a new block that runs only if the condition holds. Returns the block where the two paths
  // join.
  llvm::BasicBlock* onlyIf(llvm::Value* condition);
  llvm::BasicBlock* onlyIfRecording();

  // `hook` is an offset in recorder::Hooks.
  llvm::Value* callHook(std::size_t hook, llvm::Type* result, llvm::ArrayRef<llvm::Value*> arguments);

  // Allocates a stack slot in the function that is being instrumented.
  llvm::AllocaInst* makeSlot(std::uint64_t size, llvm::Align alignment = llvm::Align(alignof(void*)));
  llvm::Value* offsetFrom(llvm::Value* address, std::uint64_t bytes);

private:
  llvm::GlobalVariable& table_;
};

// The first instruction after those that put the arguments in their places.
llvm::Instruction* endOfPrologue(llvm::Function& function);
llvm::SmallVector<llvm::ReturnInst*> returnsOf(llvm::Function& function);

// Inserts the calls of `enter` and `leave`. Returns the number of arguments that they are given.
unsigned probeCall(ProbeBuilder& builder, llvm::Function& function, std::uint64_t index,
                   llvm::Value* countdown);

// Inserts the calls of `noteLocals` and `forgetLocals`, if the function has locals whose addresses escape.
void probeLocals(ProbeBuilder& builder, llvm::Function& function);

// Inserts the calls of `beginTest` and `endTest` where GoogleTest, Catch2 or doctest begins and ends a test.
void probeTests(ProbeBuilder& builder, llvm::Module& module);

}  // namespace saber::instrument
