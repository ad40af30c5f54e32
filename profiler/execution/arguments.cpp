#include "profiler/execution/arguments.h"

#include <limits>
#include <map>

#include "core/reason.h"
#include "core/type_traits.h"
#include "profiler/assumed/small_types.h"
#include "profiler/execution/callback_slot.h"
#include "profiler/execution/objects.h"
#include "profiler/execution/range_slot.h"
#include "profiler/execution/slots.h"

namespace saber::profiler::execution {
namespace {

using Tied = extent::Tied;
using By = StateArgument::By;

std::uint64_t countLimit(Context& context, FunctionId function, const Tied* tie) {
  if (!tie || tie->by == Tied::By::EndPointer) return std::numeric_limits<std::uint64_t>::max();
  const TypeRef count =
      context.program.type(function, context.program.function(function).parameters[tie->parameter].type);
  return std::numeric_limits<std::uint64_t>::max() >>
         (64 - 8 * std::min<std::size_t>(count->size, 8) + count->isSigned);
}

// Returns null for a parameter that is passed as usual even with Assumption::Everything.
std::unique_ptr<Slot> assumedSlotFor(Context& context, TypeRef type) {
  type = context.program.completed(withoutIterator(type));
  const TypeRef target = isIndirect(type) ? context.program.completed(type.target()) : type;
  if (isIndirect(type) ? isStream(target) : type->kind <= TypeKind::Enum && isPlain(context, type))
    return nullptr;
  const By by = type->kind == TypeKind::Pointer ? By::Pointer : isIndirect(type) ? By::Reference : By::Value;
  return stateSlot(context, {target, by, context.objects().find(target, 0)});
}

std::unique_ptr<Slot> slotFor(Context& context, FunctionId id, std::size_t parameter, const Passed& passed,
                              const PointerUse& use, unsigned nesting) {
  if (auto range = rangeSlot(context, id, parameter)) return range;
  const Function& function = context.program.function(id);
  const bool isUsed = function.parameters[parameter].isUsed;
  switch (passed.how) {
    case Passing::ByValue:
    case Passing::Nodes:
      return valueSlot(context, passed);
    case Passing::Referent:
    case Passing::Buffer:
      if (!std::holds_alternative<extent::Single>(use.extent)) {
        return bufferSlot(context, passed, use, function.takesObject(),
                          countLimit(context, id, std::get_if<Tied>(&use.extent)));
      }
      if (passed.isWritable && isCharacterPointer(passed.target))
        return cursorSlot(context, passed, use.nullable);
      return referentSlot(context, passed, use.nullable);
    case Passing::Object:
      if (!assumed::isSmall(context.program, passed.target))
        return stateSlot(context, {passed.target, passed.isIndirect ? By::Reference : By::Value,
                                   context.objects().find(passed.target, nesting), false});
      return objectSlot(context, passed, use.nullable, nesting);
    case Passing::Stream:
      if (passed.isIndirect) return streamSlot(context, passed);
      throw Unsupported(Reason{Cause::TakesStreamByValue});
    case Passing::Callback:
      return isUsed || !passed.isIndirect ? callbackSlot(context, passed, nesting) : unusedSlot(passed.type);
    case Passing::Unbuildable:
      break;
  }
  if (!isUsed && passed.isIndirect) return unusedSlot(passed.type);
  // A call that makes an object gets null. It is dropped later if it never succeeds with that.
  if (nesting > 0 && passed.type->kind == TypeKind::Pointer) return unusedSlot(passed.type);
  throw Unsupported(
      Reason{Cause::CannotMakeParameter, {parameterName(function, parameter)}, {passed.whyUnbuildable}});
}

}  // namespace

std::string parameterName(const Function& function, std::size_t parameter) {
  const std::string& name = function.parameters[parameter].name;
  return name.empty() ? "#" + std::to_string(parameter + 1) : name;
}

Slot& SlotList::add(std::unique_ptr<Slot> slot, std::string name, SlotRole role, std::size_t argument) {
  slot->name = std::move(name);
  slot->role = role;
  slot->index = slots_.size();
  slot->argument = argument;
  return *slots_.emplace_back(std::move(slot));
}

void SlotList::addParameters(Context& context, FunctionId id, const CallPlan& plan, std::size_t first,
                             unsigned nesting) {
  const Function& function = context.program.function(id);
  const std::size_t count = function.parameters.size();
  if (count > kMaxParameters) throw Unsupported(Reason{Cause::TooManyParameters, {}, {}, kMaxParameters});
  std::vector<bool> isTied(count);
  for (std::size_t i = first; i < count; ++i) {
    if (const auto* tie = std::get_if<Tied>(&plan.parameters[i].extent)) {
      isTied[tie->parameter] = true;
      if (tie->by == Tied::By::RowsAndColumns) isTied[tie->columns] = true;
    }
  }
  std::map<std::uint32_t, std::size_t> leaders;
  for (std::size_t i = first; i < count; ++i) {
    if (isTied[i] || leftOut_[i]) continue;
    const TypeRef type = context.program.type(id, function.parameters[i].type);
    if (auto assumed = plan.assumption == Assumption::Everything ? assumedSlotFor(context, type) : nullptr) {
      Slot& slot =
          add(std::move(assumed), parameterName(function, i), SlotRole::Argument, i + function.takesObject());
      slot.acceptsNull = slot.isNullable;
      continue;
    }
    const Passed passed = classify(context, type, nesting);
    Slot& slot = add(slotFor(context, id, i, passed, plan.parameters[i], nesting), parameterName(function, i),
                     SlotRole::Argument, i + function.takesObject());
    slot.acceptsNull = slot.isNullable || (passed.mayBeNull() && !slot.input->as<MaybeShape>());
    if (const auto* tie = std::get_if<Tied>(&plan.parameters[i].extent)) {
      const auto [leader, isFirst] = leaders.emplace(tie->parameter, slot.index);
      if (!isFirst) sharedLengths_.push_back({leader->second, slot.index});
    }
  }
}

std::vector<Member> SlotList::inputs() const {
  std::vector<Member> members;
  for (const auto& slot : slots_) members.push_back({slot->name, slot->input});
  return members;
}

bool SlotList::tieLengths(std::span<Value> values) const {
  bool held = true;
  const auto match = [&](Value& list, std::size_t length, const Shape& shape) {
    if (list.items.size() == length) return;
    held = false;
    const Value filler =
        list.items.empty() ? simplestValue(*shape.as<SequenceShape>()->element) : list.items.back();
    list.kind = ValueKind::List;
    list.items.resize(length, filler);
  };
  for (const auto& [leader, follower] : sharedLengths_) {
    const Slot& slot = *slots_[follower];
    const Shape& shape = slot.isNullable ? *slot.input->as<MaybeShape>()->inner : *slot.input;
    const auto& rows = values[leader].items;
    match(values[follower], rows.size(), shape);
    if (const auto& sequence = *shape.as<SequenceShape>(); sequence.rectangular) {
      for (Value& row : values[follower].items) match(row, rows.front().items.size(), *sequence.element);
    }
  }
  return held;
}

}  // namespace saber::profiler::execution
