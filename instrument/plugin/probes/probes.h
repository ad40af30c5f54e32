// The kinds of probe, and what they share.
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <cstddef>

namespace saber::instrument {

// Writes calls of the recorder's hooks.
class ProbeBuilder : public llvm::IRBuilder<> {
public:
  // `table` is the module's recorder::Module.
  explicit ProbeBuilder(llvm::GlobalVariable& table) : IRBuilder(table.getContext()), table_(table) {}

  llvm::GlobalVariable* table() const { return &table_; }

  void moveBefore(llvm::Instruction* instruction);
  // Goes on in a new block that runs only if the condition holds. Returns the block that both ways lead to.
  llvm::BasicBlock* onlyIf(llvm::Value* condition);
  llvm::BasicBlock* onlyIfRecording();

  // `hook` is an offset in recorder::Hooks.
  llvm::Value* callHook(std::size_t hook, llvm::Type* result, llvm::ArrayRef<llvm::Value*> arguments);

  // In the frame of the function that is being written.
  llvm::AllocaInst* makeSlot(std::uint64_t size, llvm::Align alignment = llvm::Align(alignof(void*)));
  llvm::Value* offsetFrom(llvm::Value* address, std::uint64_t bytes);

private:
  llvm::GlobalVariable& table_;
};

// The first instruction after those that put the arguments in their places.
llvm::Instruction* endOfPrologue(llvm::Function& function);
llvm::SmallVector<llvm::ReturnInst*> returnsOf(llvm::Function& function);

// Calls `enter` and `leave`. Returns the number of arguments that it hands over.
unsigned probeCall(ProbeBuilder& builder, llvm::Function& function, std::uint64_t index,
                   llvm::Value* countdown);

// Calls `noteLocals` and `forgetLocals`, if the function has locals that others may see.
void probeLocals(ProbeBuilder& builder, llvm::Function& function);

// Calls `beginTest` and `endTest` where GoogleTest, Catch2 or doctest begin and end one.
void probeTests(ProbeBuilder& builder, llvm::Module& module);

}  // namespace saber::instrument
