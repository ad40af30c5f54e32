#include "solver/encoding/machine.h"

#include <llvm/IR/InstIterator.h>

#include "solver/code/markers.h"
#include "solver/code/objects.h"
#include "solver/encoding/operations.h"
#include "solver/refusal.h"

namespace saber::solver {
namespace {

constexpr unsigned kVersionWidth = 32;
// Up to this size an access is checked byte by byte, so that one wide access can match several narrow ones.
constexpr std::uint64_t kLargestSplitAccess = 16;
// The size in bytes of each buffer, with Pointers::Separate.
constexpr std::uint64_t kBufferSize = 1024;

Term fitsIn(Term offset, Term size, std::uint64_t room) {
  const Term end = constantLike(offset, room);
  return ~lessUnsigned(end, size) & ~lessUnsigned(end - size, offset);
}

// clang also uses memcpy to assign a struct, perhaps to itself. So only this kind of overlap is undefined.
Term overlapPartly(Term one, Term other, Term size) {
  return ~equal(one, other) & (lessUnsigned(one - other, size) | lessUnsigned(other - one, size));
}

}  // namespace

Memory unknownLocal(Term contents) {
  return Memory::unknown("local", contents);
}

Memory unknownShared(Term version) {
  return Memory::unknown("memory", version);
}

Memory initialMemory(Terms& terms) {
  return unknownShared(terms.constant(kVersionWidth, 0));
}

Machine::Machine(Terms& terms, Addresses& addresses, const Subject& subject, const Plan& plan)
    : terms_(terms),
      addresses_(addresses),
      subject_(subject),
      plan_(plan),
      constants_(terms, addresses, subject.forms.modules(), subject.side) {
  run_.returns = run_.fails = run_.overflows = run_.exceedsBound = hasStopped_ = terms.truth(false);
}

State Machine::enter(const llvm::Function& function) {
  State state{terms_.constant(kVersionWidth, 0), {initialMemory(terms_)}};
  const auto add = [&](const llvm::Value& object) {
    const std::optional<std::uint64_t> size = sizeOfObject(object, function.getDataLayout());
    const auto pointers = size ? pointersIntoPrivate(object) : std::nullopt;
    if (!pointers) return;
    for (const llvm::Value* pointer : *pointers) regions_[pointer] = state.regions.size();
    regionSizes_.push_back(*size);
    state.regions.push_back(unknownLocal(terms_.freshVariable(kVersionWidth)));
  };
  llvm::for_each(function.args(), add);
  llvm::for_each(function.getEntryBlock(), add);
  return state;
}

Term Machine::addressOf(const llvm::Value& object) {
  if (const std::size_t region = regionOf(object)) return addressIn(terms_, Zone::PrivateLocal, region);
  const std::optional<std::uint64_t> size = sizeOfObject(object, subject_.forms.modules().layout());
  require(size && isa<llvm::AllocaInst>(object));
  Term& address = sharedLocals_[&object];
  if (!address.exists()) address = addresses_.ofSharedLocal(*size, sharedLocalsBySize_[*size]++);
  return address;
}

Term Machine::addressOfCallee(const llvm::GlobalValue& callee) {
  const llvm::GlobalValue& resolved = subject_.forms.modules().resolve(callee);
  run_.callsItself |= &resolved == &subject_.function;
  return addresses_.ofSymbol(subject_.side, resolved, Zone::Callee);
}

void Machine::fail(Term condition) {
  run_.fails = run_.fails | (condition & ~hasStopped_);
}

void Machine::exceedBound(Term path) {
  run_.exceedsBound = run_.exceedsBound | isRunning(path);
  hasStopped_ = hasStopped_ | path;
}

// Returns the variables that the pointer may point into, or none if it may also point elsewhere.
llvm::SmallVector<const llvm::Value*, 2> Machine::objectsOf(const llvm::Value& pointer) const {
  Modules& modules = subject_.forms.modules();
  llvm::SmallVector<const llvm::Value*, 2> objects = basesOf(pointer);
  for (const llvm::Value*& object : objects) {
    if (const auto* symbol = dyn_cast<llvm::GlobalValue>(object)) object = &modules.resolve(*symbol);
    if (!sizeOfObject(*object, modules.layout())) return {};
  }
  return objects;
}

Term Machine::offsetInRegion(const llvm::Value& pointer, Term address) const {
  const std::size_t region = regionOf(pointer);
  return region == kSharedRegion ? address : address - addressIn(terms_, Zone::PrivateLocal, region);
}

Memory Machine::readableThrough(const llvm::Value& pointer, const State& state) const {
  const Memory& memory = state.regions[regionOf(pointer)];
  const auto objects = objectsOf(pointer);
  const auto* table = objects.size() == 1 ? dyn_cast<llvm::GlobalVariable>(objects.front()) : nullptr;
  return table && table->isConstant() ? constants_.contentsOf(*table, memory) : memory;
}

Term Machine::access(const llvm::Instruction& instruction, llvm::ArrayRef<Term> operands, Term path,
                     State& state) {
  require(!instruction.isVolatile() && !instruction.isAtomic());
  const llvm::DataLayout& layout = instruction.getDataLayout();
  const auto place = [&](unsigned operand) {
    return offsetInRegion(*instruction.getOperand(operand), operands[operand]);
  };
  const auto region = [&](unsigned operand) -> Memory& {
    return state.regions[regionOf(*instruction.getOperand(operand))];
  };
  if (isa<llvm::LoadInst>(instruction)) {
    const unsigned width = bitsOf(instruction.getType(), layout);
    const Memory memory = readableThrough(*instruction.getOperand(0), state);
    const auto read = [&](Term address) { return memory.read(address, llvm::divideCeil(width, 8)); };
    return extract(atEachChoice(place(0), read), 0, width);
  }
  if (isa<llvm::StoreInst>(instruction)) {
    region(1) = region(1).write(place(1), resize(operands[0], llvm::alignTo(operands[0]->width, 8)));
  } else if (isa<llvm::MemSetInst>(instruction)) {
    region(0) = region(0).copy(place(0), Memory::filledWith(operands[1]), place(0), resize(operands[2], 64));
  } else if (isa<llvm::MemTransferInst>(instruction)) {
    const bool isOneRegion = regionOf(*instruction.getOperand(0)) == regionOf(*instruction.getOperand(1));
    if (isa<llvm::MemCpyInst>(instruction) && isOneRegion)
      fail(path & overlapPartly(place(0), place(1), resize(operands[2], 64)));
    const Memory source = readableThrough(*instruction.getOperand(1), state);
    region(0) = region(0).copy(place(0), source, place(1), resize(operands[2], 64));
  } else if (regionOf(*instruction.getOperand(1)) != kSharedRegion) {  // the start or end of a lifetime
    region(1) = unknownLocal(terms_.freshVariable(kVersionWidth));
  }
  return {};
}

// Which addresses are valid is unknown, and can change with every call.
Term Machine::isValidShared(llvm::StringRef permission, Term address, Term size, const State& state) {
  if (plan_.pointers == Pointers::Separate)
    return fitsIn(resize(extract(address, 0, 32), 64), size, kBufferSize);
  if (!size->isConstant() || size->value.ugt(kLargestSplitAccess))
    return terms_.apply(permission, 1, {state.callCount, address, size});
  Term isValid = terms_.truth(true);
  for (std::uint64_t i = 0; i < size->value.getZExtValue(); ++i)
    isValid = isValid & terms_.apply(permission, 1, {state.callCount, address + i});
  return isValid;
}

Term Machine::isAccessible(const llvm::CallBase& check, Term address, Term size, Term path,
                           const State& state) {
  const bool isWrite = markerOf(check) == Marker::Write;
  if (const auto objects = objectsOf(*check.getArgOperand(0)); !objects.empty()) {
    Term isInside = terms_.truth(false);
    for (const llvm::Value* object : objects) {
      const auto* global = dyn_cast<llvm::GlobalVariable>(object);
      if (global && global->isConstant() && isWrite) continue;
      const Term start = global ? constants_.encode(*global) : addressOf(*object);
      isInside = isInside | fitsIn(address - start, size, *sizeOfObject(*object, check.getDataLayout()));
    }
    return isInside;
  }
  run_.accesses.push_back({isRunning(path), address, size});
  return atEachChoice(address, [&](Term chosen) {
    const Term isReadable = isValidShared("readable", chosen, size, state);
    return isWrite ? isReadable & isValidShared("writable", chosen, size, state) : isReadable;
  });
}

Term Machine::marker(const llvm::CallBase& call, llvm::ArrayRef<Term> arguments, Term path,
                     const State& state) {
  switch (markerOf(call)) {
    case Marker::OverflowIf:
      run_.overflows = run_.overflows | isRunning(path & arguments[0]);
      [[fallthrough]];
    case Marker::FaultIf:
      fail(path & arguments[0]);
      break;
    case Marker::Read:
    case Marker::Write:
      fail(path & ~isZero(arguments[1]) & ~isAccessible(call, arguments[0], arguments[1], path, state));
      break;
    case Marker::Uninitialised:
      return terms_.freshVariable(bitsOf(call.getType(), call.getDataLayout()));
    case Marker::Branch: {
      require(arguments[0]->isConstant());
      Term& isTaken = run_.takenBranches.try_emplace(arguments[0]->value.getZExtValue(), terms_.truth(false))
                          .first->second;
      isTaken = isTaken | isRunning(path & arguments[1]);
      break;
    }
    case Marker::Keep:
    case Marker::None:
      break;
  }
  return {};
}

Machine::CallOutcome Machine::call(const llvm::Instruction& instruction, std::vector<Term> operands,
                                   Term path, State& state) {
  std::vector<llvm::Type*> types{instruction.getType()};
  const auto* site = dyn_cast<llvm::CallBase>(&instruction);
  for (unsigned i = 0; site && i < site->arg_size(); ++i) {
    require(!site->isByValArgument(i) || site->getCalledFunction());
    types.push_back(site->getArgOperand(i)->getType());
  }
  const Term number = state.callCount;
  run_.calls.push_back(
      {isRunning(path), number, std::move(operands), std::move(types), state.regions[kSharedRegion]});
  state.callCount = number + 1;

  CallOutcome outcome{{}, terms_.truth(false)};
  Term leaves = terms_.truth(!site || (site->doesNotReturn() && isa<llvm::CallInst>(site)));
  if (plan_.pointers == Pointers::Arbitrary) {
    state.regions[kSharedRegion] = unknownShared(state.callCount);
    leaves = leaves | terms_.apply("exits", 1, {number});
    Term& ifThrown = isa<llvm::InvokeInst>(instruction) ? outcome.throws : leaves;
    ifThrown = ifThrown | terms_.apply("throws", 1, {number});
  } else if (isa<llvm::InvokeInst>(instruction) && site->doesNotReturn()) {
    outcome.throws = terms_.truth(true);
  }
  hasStopped_ = hasStopped_ | (path & leaves);
  if (!instruction.getType()->isVoidTy())
    outcome.result =
        terms_.apply("result", bitsOf(instruction.getType(), instruction.getDataLayout()), {number});
  return outcome;
}

}  // namespace saber::solver
