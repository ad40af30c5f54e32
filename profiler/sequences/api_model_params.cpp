// The part of ApiModel that decides how a test writes each argument, and chooses the slots that build them.
#include <algorithm>

#include "core/reason.h"
#include "profiler/execution/objects.h"
#include "profiler/execution/slots.h"
#include "profiler/sequences/api_model.h"
#include "profiler/study/extents.h"

namespace saber::profiler::sequences {
namespace {

namespace extent = execution::extent;
using By = ParamPlan::By;
using execution::Passing;

// How a test declares the memory behind a pointer parameter with this extent.
By bufferFor(const execution::Extent& given, bool isBytes) {
  const auto* growable = std::get_if<extent::Growable>(&given);
  if (growable) return growable->holds == extent::Growable::For::OneNumber ? By::Variable : By::OutArray;
  if (std::holds_alternative<extent::Terminated>(given)) return By::Text;
  return std::holds_alternative<extent::Single>(given) && !isBytes ? By::Variable : By::Array;
}

// The extent of the variable that the test declares. Nothing in a test can grow, so a buffer that is written
// is an array, which the SequenceRunner pads with zeros.
execution::Extent extentInTest(const ParamPlan& param, const execution::Extent& given) {
  if (param.isWrapped()) return extent::Fixed{1};
  if (param.by < By::Text || param.by > By::OutArray) return extent::Single{};
  const bool isKept = param.by == By::Text ? !param.isWritable()
                                           : std::holds_alternative<extent::Tied>(given) ||
                                                 std::holds_alternative<extent::Fixed>(given);
  return isKept ? given : extent::Untied{};
}

}  // namespace

execution::CallPlan ApiModel::planFor(FunctionId id, bool learnsBuffers) {
  const auto isBuffer = [&](const Parameter& parameter) {
    const TypeRef type = program_.type(id, parameter.type);
    return type->kind == TypeKind::Pointer &&
           (type.target()->kind == TypeKind::Void || literals_.canWrite(program_.completed(type.target())));
  };
  try {
    if (learnsBuffers && std::ranges::any_of(program_.function(id).parameters, isBuffer))
      return study::learnPointers(context_, id);
  } catch (const Unsupported&) {
    // Fall back on guessing from the parameter types and names.
  }
  return execution::guessPlan(context_, id, execution::kInSourceCode);
}

ParamPlan ApiModel::planParam(TypeRef type, const std::string& name, const execution::Extent& given) {
  const execution::Passed passed = execution::classify(context_, type, execution::kInSourceCode);
  // A test cannot write an iterator as the pointer inside it.
  ParamPlan param{.name = name, .type = type, .target = passed.type == type ? passed.target : type};
  const bool isBytes = param.target->kind == TypeKind::Void;
  if (isBytes || literals_.canWrite(param.target)) {
    const bool needsVariable = param.isPointer() || param.target->kind == TypeKind::Array ||
                               (passed.isWritable && !type->name.ends_with("&&"));
    param.by = passed.how == Passing::Buffer ? bufferFor(given, isBytes)
               : needsVariable               ? By::Variable
                                             : By::Literal;
    param.layout = isBytes ? &context_.bytes() : &context_.layouts.of(param.target);
    param.isGuessed = param.by == By::OutArray || (param.by == By::Text && passed.isWritable) ||
                      (param.by == By::Array && !std::holds_alternative<extent::Tied>(given));
  } else if (passed.how == Passing::Stream && passed.isIndirect && param.target->name.starts_with("std::")) {
    param.by = By::Stream;
  } else if ((param.ofClass = classOf(param.target))) {
    param.by = By::Object;
  } else if (!param.isPointer()) {
    throw Unsupported(Reason{Cause::TestCannotMake, {name, param.target->name}});
  } else if (passed.isWritable && param.target->kind == TypeKind::Pointer) {
    param.ofClass = classOf(pointee(program_, param.target));
    if (param.ofClass || isCString(param.target)) param.by = By::OutPointer;
    param.isGuessed = true;  // it may be an array
  } else if (param.target->kind == TypeKind::Function && param.target.target()->kind <= TypeKind::Integer) {
    param.by = By::Callback;
    if (isNumber(param.target.target())) param.layout = &context_.layouts.of(param.target.target());
    param.isGuessed = true;
  }
  return param;
}

void ApiModel::addParams(Callable& callable, const evidence::ApiFunction& api, bool isEntry) {
  const Function& function = *callable.function;
  if (function.kind == FunctionKind::Method) {
    const TypeRef owner = receiverOf(api);
    callable.params.push_back({.by = By::Object, .type = owner, .target = owner, .ofClass = classOf(owner)});
    if (!callable.params[0].ofClass) throw Unsupported(Reason{Cause::TestCannotName, {owner->name}});
  }
  execution::CallPlan plan = planFor(callable.id, isEntry);
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    const Parameter& parameter = function.parameters[i];
    execution::PointerUse& use = plan.parameters[i];
    ParamPlan& param = callable.params.emplace_back(
        planParam(program_.type(callable.id, parameter.type), parameter.name, use.extent));
    param.argument = i + function.takesObject();
    use = {extentInTest(param, use.extent), isEntry && param.isPointer()};
    if (param.by > By::Length) callable.slots.leaveOut(i);
  }
  callable.slots.addParameters(context_, callable.id, plan, 0, execution::kInSourceCode);

  const std::size_t first = callable.params.size() - function.parameters.size();
  for (std::size_t i = 0; i < callable.slots.size(); ++i) {
    const std::size_t parameter = callable.slots[i].argument - function.takesObject();
    callable.params[first + parameter].slot = &callable.slots[i];
    const auto* tie = std::get_if<extent::Tied>(&plan.parameters[parameter].extent);
    if (!tie) continue;
    const bool isGrid = tie->by == extent::Tied::By::RowsAndColumns;
    for (const std::size_t length : {tie->parameter, isGrid ? tie->columns : tie->parameter}) {
      callable.params[first + length].by = By::Length;
      callable.params[first + length].buffer = first + parameter;
    }
  }
}

std::optional<ParamPlan> ApiModel::planField(TypeRef type, const std::string& name,
                                             execution::SlotList& slots) {
  const bool isArray = type->kind == TypeKind::Array;
  if (!isArray && literals_.canWrite(type))
    return ParamPlan{By::Literal, name, type, type, &context_.layouts.of(type)};
  if (!isArray && type->kind != TypeKind::Pointer) return std::nullopt;

  ParamPlan param{.by = By::Object, .name = name, .type = type, .target = program_.completed(type.target())};
  if (!literals_.canWrite(param.target)) {
    param.ofClass = isArray ? nullptr : classOf(param.target);
    return param.ofClass ? std::optional(param) : std::nullopt;
  }
  param.by = isCString(type) ? By::Text : isArray || isNumber(param.target) ? By::Array : By::Variable;
  if (isArray && (type->count == 0 || !isNumber(param.target))) return std::nullopt;
  param.layout = &context_.layouts.of(param.target);
  const execution::Passed passed{Passing::Buffer, type, param.target, true, param.isWritable()};
  const execution::PointerUse use{extentInTest(param, extent::Untied{})};
  param.slot =
      &slots.add(std::holds_alternative<extent::Single>(use.extent)
                     ? execution::referentSlot(context_, passed, false)
                     : execution::bufferSlot(context_, passed, use, 0, isArray ? type->count : UINT64_MAX),
                 name, execution::SlotRole::Argument);
  return param;
}

}  // namespace saber::profiler::sequences
