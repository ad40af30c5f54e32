#include "instrument/ir/source/call_abi.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/TargetParser/Host.h>

#include <optional>

#include "instrument/ir/source/names.h"

namespace saber::ir {
namespace {

struct Place {
  const llvm::Value* base;
  std::uint64_t offset;
};

Place placeOf(const llvm::Value* address, const llvm::DataLayout& layout) {
  llvm::APInt offset(64, 0);
  const llvm::Value* base = address->stripAndAccumulateConstantOffsets(layout, offset, true);
  return {base, offset.getZExtValue()};
}

// Follows the argument through the entry block's casts, stores and copies until it reaches a parameter.
std::optional<ArgumentSource> follow(llvm::Argument& argument, const std::vector<Variable>& parameters) {
  if (argument.hasStructRetAttr()) return ArgumentSource{.kind = ArgumentSource::Kind::ResultAddress};
  const llvm::DataLayout& layout = argument.getParent()->getDataLayout();
  const llvm::Value* value = &argument;  // holds the argument's bytes, at `place.offset`
  Place place{argument.hasByValAttr() ? &argument : nullptr, 0};
  llvm::Type* stored = nullptr;

  const auto arrived = [&](const llvm::Value* storage) -> std::optional<ArgumentSource> {
    for (unsigned i = 0; i < parameters.size(); ++i) {
      if (parameters[i].storage != storage) continue;
      const auto* basic = dyn_cast_or_null<llvm::DIBasicType>(bare(parameters[i].source->getType()).type);
      return ArgumentSource{stored ? ArgumentSource::Kind::Bytes : ArgumentSource::Kind::Address, i,
                            place.offset, stored,
                            basic && basic->getSignedness() == llvm::DIBasicType::Signedness::Signed};
    }
    return std::nullopt;
  };
  if (auto source = arrived(&argument)) return source;

  for (const llvm::Instruction& step : argument.getParent()->getEntryBlock()) {
    const llvm::Value* destination = nullptr;
    if (isa<llvm::CastInst, llvm::ICmpInst>(step) && step.getOperand(0) == value) {
      value = &step;
    } else if (const auto* load = dyn_cast<llvm::LoadInst>(&step)) {
      if (load->getPointerOperand() == place.base) value = load;
    } else if (const auto* store = dyn_cast<llvm::StoreInst>(&step);
               store && store->getValueOperand() == value) {
      if (!place.base) stored = value->getType();
      destination = store->getPointerOperand();
    } else if (const auto* copy = dyn_cast<llvm::MemCpyInst>(&step);
               copy && copy->getSource() == place.base) {
      destination = copy->getDest();
    }
    if (!destination) continue;
    const Place next = placeOf(destination, layout);
    place = {next.base, next.offset + place.offset};
    if (auto source = arrived(place.base)) return source;
  }
  return std::nullopt;
}

// A struct whose first eight bytes are empty comes back as its second eight.
std::uint64_t resultOffsetOf(const llvm::Function& function) {
  const llvm::DITypeRefArray types = function.getSubprogram()->getType()->getTypeArray();
  const llvm::DIType* result = types.size() > 0 ? bare(types[0]).type : nullptr;
  if (!isa_and_nonnull<llvm::DICompositeType>(result) || result->getSizeInBits() <= 64) return 0;
  for (const llvm::BasicBlock& block : function) {
    const auto* exit = dyn_cast<llvm::ReturnInst>(block.getTerminator());
    if (const auto* load = dyn_cast_or_null<llvm::LoadInst>(exit ? exit->getReturnValue() : nullptr)) {
      const Place place = placeOf(load->getPointerOperand(), function.getDataLayout());
      if (isa<llvm::AllocaInst>(place.base)) return place.offset;
    }
  }
  return 0;
}

std::string missingFeature(const llvm::Function& function) {
  static const llvm::StringMap<bool> kHost = llvm::sys::getHostCPUFeatures();
  for (llvm::StringRef feature :
       llvm::split(function.getFnAttribute("target-features").getValueAsString(), ',')) {
    if (feature.consume_front("+") && kHost.contains(feature) && !kHost.lookup(feature)) return feature.str();
  }
  return {};
}

std::string refusalOf(llvm::Function& function) {
  const llvm::DISubprogram& source = *function.getSubprogram();
  if (function.getName() == "main") return "is the program's entry point";
  if (isClosure(source.getScope())) return "is a lambda, which runs as part of the code around it";

  if (function.isPresplitCoroutine()) return "is a coroutine";
  if (function.hasFnAttribute(llvm::Attribute::Naked)) return "is written in assembly";
  if (buildsOnlyABase(function)) return "is only compiled to build the base of another class";
  if (const std::string feature = missingFeature(function); !feature.empty()) {
    return "needs " + feature + ", which this processor lacks";
  }
  return {};
}

}  // namespace

std::vector<Variable> parametersOf(llvm::Function& function) {
  std::vector<Variable> parameters = variablesOf(function);
  std::erase_if(parameters, [](const Variable& variable) { return !variable.source->isParameter(); });
  llvm::sort(parameters, [](const Variable& one, const Variable& other) {
    return one.source->getArg() < other.source->getArg();
  });
  for (Variable& parameter : parameters) {
    if (!parameter.isIndirect) continue;
    for (llvm::User* user : parameter.storage->users()) {
      auto* store = dyn_cast<llvm::StoreInst>(user);
      if (!store || !isa<llvm::Argument>(store->getValueOperand())) continue;
      parameter = {parameter.source, store->getValueOperand(), false};
      break;
    }
  }
  return parameters;
}

llvm::Value* objectSlotOf(llvm::Function& function) {
  for (const Variable& variable : variablesOf(function)) {
    if (variable.source->isArtificial() && variable.source->getName() == "this") return variable.storage;
  }
  return nullptr;
}

bool buildsOnlyABase(llvm::Function& function) {
  return llvm::any_of(variablesOf(function), [](const Variable& variable) {
    return variable.source->isArtificial() && variable.source->getName() == "vtt";
  });
}

CallAbi callAbiOf(llvm::Function& function) {
  CallAbi callAbi{.refusal = refusalOf(function)};
  if (!callAbi.refusal.empty()) return callAbi;
  const std::vector<Variable> parameters = parametersOf(function);
  for (llvm::Argument& argument : function.args()) {
    const std::optional<ArgumentSource> source = follow(argument, parameters);
    if (!source) return {.refusal = "has a parameter that its debug information does not describe"};
    callAbi.arguments.push_back(*source);
  }
  callAbi.resultOffset = resultOffsetOf(function);
  return callAbi;
}

}  // namespace saber::ir
