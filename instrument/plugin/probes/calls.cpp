// Inserts the probes that report a function's calls to the recorder. Before and after:
//
//   int f(int a) {            int f(int a) {
//                               ticket = 0;
//                               if (countdown != 0 && --countdown == 0) {
//                                 copy = a;  arguments = {&copy};
//                                 ticket = enter(table, index, arguments, &result);
//                                 if (ticket == kSkipCall) return result;
//                               }
//     …                         …
//     return x;                 if (ticket != 0) {
//   }                             result = x;  leave(ticket, arguments, &result);  x = result;
//                               }
//                               return x;
//                             }
//
// The recorder sees copies: the body may change its parameters, and they may still live in registers.
#include "instrument/ir/source/call_abi.h"
#include "instrument/plugin/probes/probes.h"
#include "runtime/recorder/hooks.h"

namespace saber::instrument {
namespace {

class CallProbe {
public:
  CallProbe(ProbeBuilder& builder, llvm::Function& function)
      : builder_(builder),
        function_(function),
        parameters_(ir::parametersOf(function)),
        resultOffset_(ir::callAbiOf(function).resultOffset) {}

  unsigned add(std::uint64_t index, llvm::Value* countdown) {
    const auto returns = returnsOf(function_);
    builder_.moveBefore(endOfPrologue(function_));
    arguments_ = builder_.makeSlot(std::max<std::size_t>(parameters_.size(), 1) * sizeof(void*));
    ticket_ = builder_.makeSlot(sizeof(std::uint64_t));
    result_ = makeResultSlot();

    builder_.CreateStore(builder_.getInt64(recorder::kNotWatched), ticket_);
    countDown(countdown);
    enter(index);
    for (llvm::ReturnInst* each : returns) leave(*each);
    return parameters_.size();
  }

private:
  llvm::Value* makeResultSlot() {
    for (llvm::Argument& argument : function_.args()) {
      if (argument.hasStructRetAttr()) return &argument;
    }
    // Room for any result that comes back in registers, with the padding that its IR type leaves out.
    constexpr std::uint64_t kLeastSize = 32;
    llvm::Type* type = function_.getReturnType();
    const std::uint64_t size = type->isVoidTy() ? 0 : layout().getTypeAllocSize(type).getFixedValue();
    return builder_.makeSlot(std::max(resultOffset_ + size, kLeastSize));
  }

  // The decrement is not atomic. Threads may lose a count, which only moves the next sample.
  void countDown(llvm::Value* countdown) {
    llvm::LoadInst* count = builder_.CreateLoad(builder_.getInt32Ty(), countdown);
    count->setAtomic(llvm::AtomicOrdering::Monotonic);
    builder_.onlyIf(builder_.CreateIsNotNull(count));
    llvm::Value* less = builder_.CreateSub(count, builder_.getInt32(1));
    builder_.CreateStore(less, countdown)->setAtomic(llvm::AtomicOrdering::Monotonic);
    builder_.onlyIf(builder_.CreateIsNull(less));
  }

  void enter(std::uint64_t index) {
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
      llvm::Value* address = copyOf(parameters_[i].storage);
      builder_.CreateStore(address, builder_.offsetFrom(arguments_, i * sizeof(void*)));
    }
    llvm::Value* ticket =
        builder_.callHook(offsetof(recorder::Hooks, enter), builder_.getInt64Ty(),
                          {builder_.table(), builder_.getInt64(index), arguments_, result_});
    builder_.CreateStore(ticket, ticket_);
    if (function_.doesNotReturn()) return;

    builder_.onlyIf(builder_.CreateICmpEQ(ticket, builder_.getInt64(recorder::kSkipCall)));
    llvm::Instruction* onward = &*builder_.GetInsertPoint();
    builder_.CreateRet(function_.getReturnType()->isVoidTy() ? nullptr : loadResult());
    onward->eraseFromParent();
  }

  // An object that the caller made for the call cannot be copied, and need not be.
  llvm::Value* copyOf(llvm::Value* storage) {
    llvm::Type* type = nullptr;
    if (auto* slot = dyn_cast<llvm::AllocaInst>(storage)) {
      type = slot->getAllocatedType();
    } else if (auto* argument = dyn_cast<llvm::Argument>(storage)) {
      type = argument->getParamByValType();
      if (!type) return argument;
    } else {
      return llvm::ConstantPointerNull::get(builder_.getPtrTy());
    }
    const std::uint64_t size = layout().getTypeAllocSize(type).getFixedValue();
    llvm::AllocaInst* copy = builder_.makeSlot(std::max<std::uint64_t>(size, 1));
    builder_.CreateMemCpy(copy, copy->getAlign(), storage, storage->getPointerAlignment(layout()), size);
    return copy;
  }

  void leave(llvm::ReturnInst& exit) {
    builder_.moveBefore(&exit);
    llvm::BasicBlock* unwatched = exit.getParent();
    llvm::Value* ticket = builder_.CreateLoad(builder_.getInt64Ty(), ticket_);
    llvm::BasicBlock* joined = builder_.onlyIf(builder_.CreateIsNotNull(ticket));

    llvm::Value* own = exit.getReturnValue();
    if (own) {
      builder_.CreateAlignedStore(builder_.CreateZExtOrBitCast(own, storedType()),
                                  builder_.offsetFrom(result_, resultOffset_), llvm::Align(1));
    }
    builder_.callHook(offsetof(recorder::Hooks, leave), builder_.getVoidTy(), {ticket, arguments_, result_});
    if (!own) return;
    llvm::PHINode* chosen = llvm::PHINode::Create(own->getType(), 2, "", joined->begin());
    chosen->addIncoming(own, unwatched);
    chosen->addIncoming(loadResult(), builder_.GetInsertBlock());
    exit.setOperand(0, chosen);
  }

  // A bool is a bit in a register and a byte in memory.
  llvm::Type* storedType() {
    return function_.getReturnType()->isIntegerTy(1) ? builder_.getInt8Ty() : function_.getReturnType();
  }

  llvm::Value* loadResult() {
    llvm::Value* stored =
        builder_.CreateAlignedLoad(storedType(), builder_.offsetFrom(result_, resultOffset_), llvm::Align(1));
    return builder_.CreateTruncOrBitCast(stored, function_.getReturnType());
  }

  const llvm::DataLayout& layout() const { return function_.getDataLayout(); }

  ProbeBuilder& builder_;
  llvm::Function& function_;
  std::vector<ir::Variable> parameters_;
  std::uint64_t resultOffset_;
  llvm::Value* arguments_ = nullptr;
  llvm::Value* ticket_ = nullptr;
  llvm::Value* result_ = nullptr;
};

}  // namespace

unsigned probeCall(ProbeBuilder& builder, llvm::Function& function, std::uint64_t index,
                   llvm::Value* countdown) {
  return CallProbe(builder, function).add(index, countdown);
}

}  // namespace saber::instrument
