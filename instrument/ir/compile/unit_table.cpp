// What the worker sees of an object: the table of runtime/abi.h, the thunks, and the gaps around globals.
#include <map>

#include "instrument/ir/compile/probes.h"
#include "instrument/ir/compile/steps.h"

namespace saber::ir {
namespace {

// Wider than any one access, so none can reach from one global into the next.
constexpr std::uint64_t kGap = 64;

llvm::Value* loadArgument(llvm::IRBuilder<>& builder, const ArgumentSource& source, llvm::Type* type) {
  llvm::Function& thunk = *builder.GetInsertBlock()->getParent();
  if (source.kind == ArgumentSource::Kind::ResultAddress) return thunk.getArg(1);
  llvm::Value* slot = builder.CreateConstGEP1_64(builder.getPtrTy(), thunk.getArg(0), source.parameter);
  llvm::Value* address = builder.CreateConstGEP1_64(
      builder.getInt8Ty(), builder.CreateLoad(builder.getPtrTy(), slot), source.offset);
  if (source.kind == ArgumentSource::Kind::Address) return address;
  llvm::Value* value = builder.CreateAlignedLoad(source.stored, address, llvm::Align());
  return builder.CreateCast(llvm::CastInst::getCastOpcode(value, source.isSigned, type, source.isSigned),
                            value, type);
}

// Integers and pointers are taken from other registers than reals, so passing some of each serves any order.
void addVariadicArguments(llvm::IRBuilder<>& builder, llvm::SmallVectorImpl<llvm::Value*>& arguments) {
  llvm::Type* word = builder.getInt64Ty();
  llvm::Constant* words = builder.GetInsertBlock()->getModule()->getOrInsertGlobal("__saber_variadic", word);
  for (std::size_t i = 0; i < abi::kVariadicWords; ++i)
    arguments.push_back(builder.CreateLoad(word, builder.CreateConstGEP1_64(word, words, i)));
  for (const double real : {1.5, -2.25, 100.0})
    arguments.push_back(llvm::ConstantFP::get(builder.getDoubleTy(), real));
}

llvm::Function* makeThunk(llvm::Function& function, const CallAbi& callAbi) {
  llvm::IRBuilder<> builder(function.getContext());
  auto* type = llvm::FunctionType::get(builder.getVoidTy(), {builder.getPtrTy(), builder.getPtrTy()}, false);
  auto* thunk =
      llvm::Function::Create(type, llvm::GlobalValue::PrivateLinkage, "thunk", function.getParent());
  // These decide the registers in which vectors are passed.
  for (const llvm::Attribute attribute : function.getAttributes().getFnAttrs()) {
    if (attribute.isStringAttribute()) thunk->addFnAttr(attribute);
  }
  builder.SetInsertPoint(llvm::BasicBlock::Create(function.getContext(), "", thunk));

  llvm::SmallVector<llvm::Value*> arguments;
  for (const auto& [source, argument] : llvm::zip(callAbi.arguments, function.args())) {
    arguments.push_back(loadArgument(builder, source, argument.getType()));
  }
  if (function.isVarArg()) addVariadicArguments(builder, arguments);
  llvm::CallInst* call = builder.CreateCall(&function, arguments);
  call->setCallingConv(function.getCallingConv());
  call->setAttributes(function.getAttributes().removeFnAttributes(function.getContext()));
  if (!call->getType()->isVoidTy()) {
    llvm::Value* result =
        call->getType()->isIntegerTy(1) ? builder.CreateZExt(call, builder.getInt8Ty()) : call;
    builder.CreateAlignedStore(
        result, builder.CreateConstGEP1_64(builder.getInt8Ty(), thunk->getArg(1), callAbi.resultOffset),
        llvm::Align());
  }
  builder.CreateRetVoid();
  return thunk;
}

std::vector<llvm::Constant*> takeInitialisers(llvm::Module& module) {
  llvm::GlobalVariable* list = module.getNamedGlobal("llvm.global_ctors");
  if (!list) return {};
  std::multimap<std::uint64_t, llvm::Constant*> byPriority;
  for (const llvm::Use& use : list->getInitializer()->operands()) {
    const auto* entry = cast<llvm::ConstantStruct>(use);
    byPriority.emplace(cast<llvm::ConstantInt>(entry->getOperand(0))->getZExtValue(), entry->getOperand(1));
  }
  list->eraseFromParent();
  const auto functions = llvm::make_second_range(byPriority);
  return {functions.begin(), functions.end()};
}

}  // namespace

std::vector<llvm::GlobalVariable*> addUnitTable(llvm::Module& module,
                                                std::span<const UserFunction> userFunctions,
                                                const Inventory& inventory) {
  llvm::LLVMContext& context = module.getContext();
  llvm::Constant* null = llvm::ConstantPointerNull::get(llvm::PointerType::getUnqual(context));
  const auto number = [&](std::uint64_t value) {
    return llvm::ConstantInt::get(llvm::Type::getInt64Ty(context), value);
  };
  // Every member of the ABI's structs is a word, so a run of words has their layout.
  const auto table = [&](llvm::ArrayRef<llvm::Constant*> words) {
    return makeTable(module, llvm::ConstantStruct::getAnon(context, words));
  };
  static_assert(sizeof(abi::FunctionEntry) == 40 && sizeof(abi::DataSpan) == 24 &&
                sizeof(abi::UnitTable) == 56);

  const std::vector<llvm::Constant*> initialisers = takeInitialisers(module);
  std::vector<llvm::Constant*> functions;
  for (const UserFunction& userFunction : userFunctions) {
    llvm::Constant* thunk =
        userFunction.callAbi.refusal.empty() ? makeThunk(*userFunction.function, userFunction.callAbi) : null;
    const std::uint64_t nodeCount =
        userFunction.nodes->getValueType()->getArrayNumElements() / sizeof(TraceNode);
    functions.insert(functions.end(), {userFunction.function, thunk, userFunction.counters,
                                       userFunction.nodes, number(nodeCount)});
  }
  std::vector<llvm::GlobalVariable*> data;
  std::vector<llvm::Constant*> spans;
  for (llvm::GlobalVariable& global : module.globals()) {
    if (global.isDeclaration() || isTable(global)) continue;
    data.push_back(&global);
    spans.insert(spans.end(),
                 {&global, number(module.getDataLayout().getTypeAllocSize(global.getValueType())),
                  number(global.isConstant())});
  }
  const std::vector<llvm::Constant*> globals(inventory.globals.begin(), inventory.globals.end());

  llvm::GlobalVariable* unit =
      table({table(functions), number(userFunctions.size()), table(globals), table(spans),
             number(data.size()), table(initialisers), number(initialisers.size())});
  unit->setName(abi::kUnitTableSymbol);
  unit->setLinkage(llvm::GlobalValue::ExternalLinkage);
  return data;
}

// The global becomes the middle of a private struct, and its name an alias of that part.
void surroundWithGaps(llvm::GlobalVariable& global) {
  llvm::Module& module = *global.getParent();
  llvm::IRBuilder<> builder(module.getContext());
  const llvm::Align alignment =
      std::max(global.getAlign().valueOrOne(), module.getDataLayout().getPreferredAlign(&global));
  const auto gap = [&](std::uint64_t size) {
    return llvm::Constant::getNullValue(llvm::ArrayType::get(builder.getInt8Ty(), size));
  };
  const std::uint64_t before = llvm::alignTo(kGap, alignment);
  llvm::Constant* contents =
      llvm::ConstantStruct::getAnon({gap(before), global.getInitializer(), gap(kGap)}, /*Packed=*/true);
  auto* padded = new llvm::GlobalVariable(module, contents->getType(), global.isConstant(),
                                          llvm::GlobalValue::PrivateLinkage, contents, "padded");
  padded->setAlignment(alignment);

  llvm::Constant* middle =
      llvm::ConstantExpr::getGetElementPtr(builder.getInt8Ty(), padded, builder.getInt64(before));
  auto* alias = llvm::GlobalAlias::create(global.getValueType(), 0, global.getLinkage(), "", middle, &module);
  alias->setDSOLocal(global.isDSOLocal());
  alias->takeName(&global);
  global.replaceAllUsesWith(alias);
  global.eraseFromParent();
}

}  // namespace saber::ir
