#include "profiler/sequences/api_model.h"

#include <algorithm>

#include "core/qualified_names.h"
#include "core/reason.h"
#include "profiler/execution/passing.h"
#include "profiler/execution/slot.h"
#include "profiler/sequences/checks.h"
#include "profiler/study/extents.h"

namespace saber::profiler::sequences {
namespace {

using By = ParamPlan::By;

constexpr std::size_t kMaxOverrides = 24;  // each one makes the worker load its file
constexpr unsigned kNesting = 4;           // so deep that guessPlan does not try to make objects
constexpr std::string_view kAllocators[] = {"malloc", "calloc", "realloc", "strdup", "strndup"};

bool isStream(TypeRef type) {
  return type->name.starts_with("std::basic_istream<char,") ||
         type->name.starts_with("std::basic_ostream<char,");
}

}  // namespace

ApiModel::ApiModel(execution::Context& context, const evidence::ApiSurface& surface, Literals& literals)
    : context_(context), program_(context.program), surface_(surface), literals_(literals) {
  for (const evidence::ApiFunction& api : surface.functions) {
    if (program_.function(api.function).kind != FunctionKind::Method) {
      calls_.push_back(api);
      continue;
    }
    std::vector<evidence::ApiFunction>& methods = methodsByOverrideKey_[overrideKey(api)];
    methods.insert(api.base.empty() ? methods.begin() : methods.end(), api);
  }
  for (const auto& [name, methods] : methodsByOverrideKey_) calls_.push_back(methods.front());
}

std::string ApiModel::overrideKey(const evidence::ApiFunction& api) const {
  const Function& method = program_.function(api.function);
  std::string name = receiverOf(api)->name + (method.isConst ? " const " : " ");
  name += lastPart(method.name);
  for (const Parameter& parameter : method.parameters)
    name += ", " + program_.type(api.function, parameter.type)->name;
  return name;
}

const evidence::ApiFunction& ApiModel::callFor(const evidence::ApiFunction& api) const {
  const bool isMethod = program_.function(api.function).kind == FunctionKind::Method;
  return isMethod ? methodsByOverrideKey_.at(overrideKey(api)).front() : api;
}

ClassInfo* ApiModel::classOf(TypeRef type) {
  if (type->kind != TypeKind::Record || !literals_.canName(type->name)) return nullptr;
  if (const auto known = classesByName_.find(type->name); known != classesByName_.end()) return known->second;
  ClassInfo& cls = classes_.emplace_back(ClassInfo{program_.completed(type)});
  classesByName_[type->name] = &cls;
  cls.bases.emplace_back(&cls, 0);
  for (const Field& field : cls.type->fields) {
    // If no header shows the base classes, a test cannot convert to them.
    if (field.role != FieldRole::Base || !field.isPublic || !literals_.canSeeInto(type)) continue;
    const ClassInfo* base = classOf(cls.type.sibling(field.type));
    if (!base) continue;
    for (const auto& [further, offset] : base->bases)
      cls.bases.emplace_back(further, field.offset() + offset);
  }
  return &cls;
}

TypeRef ApiModel::pointee(TypeRef type) const {
  if (isSmartPointer(type)) return program_.completed(type.sibling(type->arguments.at(0)));
  return program_.completed(isIndirect(type) ? type.target() : type);
}

TypeRef ApiModel::madeBy(FunctionId id) const {
  const Function& function = program_.function(id);
  return pointee(
      program_.type(id, function.kind == FunctionKind::Constructor ? function.owner : function.result));
}

TypeRef ApiModel::receiverOf(const evidence::ApiFunction& api) const {
  const Function& function = program_.function(api.function);
  if (!function.takesObject()) {
    const bool hasOne =
        !function.parameters.empty() && isIndirect(program_.type(api.function, function.parameters[0].type));
    return pointee(program_.type(api.function, hasOne ? function.parameters[0].type : TypeId::Void));
  }
  TypeRef type = program_.completed(program_.type(api.function, function.owner));
  while (!api.base.empty() && type->name != api.base && !type->fields.empty() &&
         type->fields[0].role == FieldRole::Base)
    type = program_.completed(type.sibling(type->fields[0].type));
  return type;
}

std::optional<TypeRef> ApiModel::getterResult(const evidence::ApiFunction& api) const {
  const Function& function = program_.function(api.function);
  const bool isGetter = function.takesObject()
                            ? function.isConst && function.parameters.empty()
                            : function.parameters.size() == 1 &&
                                  program_.type(api.function, function.parameters[0].type)->targetIsConst;
  if (!isGetter || lastPart(function.name).starts_with("operator")) return std::nullopt;
  const TypeRef result = program_.type(api.function, function.result);
  return program_.completed(result->kind == TypeKind::Reference ? result.target() : result);
}

ParamPlan ApiModel::planParam(TypeRef type, const std::string& name, const execution::Extent& extent) {
  ParamPlan param{
      .name = name, .type = type, .target = program_.completed(isIndirect(type) ? type.target() : type)};
  const bool isBytes = param.isPointer() && param.target->kind == TypeKind::Void;
  const auto* growable = std::get_if<execution::extent::Growable>(&extent);
  if (isCString(type) && std::holds_alternative<execution::extent::Terminated>(extent)) {
    param.by = By::Text;
  } else if (isBytes || literals_.canWrite(param.target)) {
    const bool isOne = std::holds_alternative<execution::extent::Single>(extent) ||
                       (growable && growable->holds == execution::extent::Growable::For::OneNumber);
    param.by = !param.isPointer()
                   ? (param.isWritable() && !type->name.ends_with("&&") ? By::Variable : By::Literal)
               : isOne && !isBytes                                             ? By::Variable
               : growable                                                      ? By::OutArray
               : std::holds_alternative<execution::extent::Terminated>(extent) ? By::Text
                                                                               : By::Array;
    if (const auto* fixed = std::get_if<execution::extent::Fixed>(&extent)) param.length = fixed->count;
    param.isGuessed = param.by == By::OutArray ||
                      (param.by == By::Array && !std::holds_alternative<execution::extent::Tied>(extent));
  } else if (isIndirect(type) && isStream(param.target)) {
    param.by = By::Stream;
  } else if ((param.ofClass = classOf(param.target))) {
    param.by = By::Object;
  } else if (param.isPointer() && param.isWritable() && param.target->kind == TypeKind::Pointer &&
             (isCString(param.target) || classOf(pointee(param.target)))) {
    param.by = By::OutPointer;
    param.ofClass = classOf(pointee(param.target));
    param.isGuessed = true;  // it may be an array
  } else if (param.isPointer() && param.target->kind == TypeKind::Function &&
             param.target.target()->kind <= TypeKind::Integer) {
    param.by = By::Callback;
    param.isGuessed = true;
  } else if (!param.isPointer()) {
    throw Unsupported(Reason{Cause::TestCannotMake, {name, param.target->name}});
  }
  if (param.by == By::Text) param.isGuessed = param.isWritable();
  if (param.by <= By::OutArray)
    param.layout = isBytes ? &context_.bytes() : &context_.layouts.of(param.target);
  return param;
}

void ApiModel::addParams(Callable& callable, const evidence::ApiFunction& api,
                         const execution::CallPlan& plan) {
  const Function& function = *callable.function;
  if (function.kind == FunctionKind::Method) {
    const TypeRef owner = receiverOf(api);
    callable.params.push_back({.by = By::Object, .type = owner, .target = owner, .ofClass = classOf(owner)});
    if (!callable.params[0].ofClass) throw Unsupported(Reason{Cause::TestCannotName, {owner->name}});
  }
  const std::size_t first = callable.params.size();
  for (std::size_t i = 0; i < function.parameters.size(); ++i)
    callable.params.push_back(planParam(program_.type(callable.id, function.parameters[i].type),
                                        function.parameters[i].name, plan.parameters[i].extent));
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    const auto* tie = std::get_if<execution::extent::Tied>(&plan.parameters[i].extent);
    if (!tie || callable.params[first + i].by != By::Array) continue;
    ParamPlan& length = callable.params[first + tie->parameter];
    // A second buffer with the same length parameter, or a two-dimensional array, may be too short.
    callable.params[first + i].isGuessed =
        length.by == By::Length || tie->by == execution::extent::Tied::By::RowsAndColumns;
    if (callable.params[first + i].isGuessed) continue;
    length.by = By::Length;
    length.buffer = first + i;
  }
}

Callable& ApiModel::describeWithoutOverrides(const evidence::ApiFunction& api,
                                             const execution::CallPlan& plan) {
  const FunctionId id = api.function;
  const Function& function = program_.function(id);
  if (!function.refusal.empty()) throw Unsupported(function.refusal);
  if (function.parameters.size() > execution::kMaxParameters)
    throw Unsupported(Reason{Cause::TooManyParameters, {}, {}, execution::kMaxParameters});
  if (function.kind == FunctionKind::Constructor && madeBy(id)->isAbstract)
    throw Unsupported(Reason{Cause::ConstructsAbstractClass});
  Callable callable{.id = id,
                    .function = &function,
                    .isVirtual = !api.base.empty(),
                    .result = program_.completed(program_.type(id, function.result))};
  addParams(callable, api, plan);
  callable.isOverloaded = function.name.ends_with('>') ||
                          std::ranges::any_of(surface_.functions, [&](const evidence::ApiFunction& other) {
                            const Function& overload = program_.function(other.function);
                            return other.function != id && overload.name == function.name &&
                                   overload.parameters.size() >= function.parameters.size();
                          });
  callable.made = classOf(madeBy(id));
  if (callable.result->kind == TypeKind::Pointer ||
      std::ranges::count(callable.params, By::OutPointer, &ParamPlan::by) > 0) {
    const Reach reach = program_.reach(id);
    callable.usesMalloc = std::ranges::find_first_of(reach.external, kAllocators) != reach.external.end() ||
                          !function.symbol.starts_with("_Z");
    for (const GlobalId global : reach.globals) {
      if (program_.unit(global.unit).type(program_.global(global).type).kind == TypeKind::Pointer)
        callable.owningGlobals.push_back(context_.loader.address(global));
    }
  }
  const abi::FunctionEntry& loaded = context_.loader.function(program_.home(id));
  if (!loaded.thunk) throw Unsupported(Reason{Cause::CannotPassArguments});
  callable.thunk = loaded.thunk;
  callable.address = loaded.address;
  return callables_.emplace_back(std::move(callable));
}

execution::CallPlan ApiModel::planFor(FunctionId id, bool learnsBuffers) {
  const auto isBuffer = [&](const Parameter& parameter) {
    const TypeRef type = program_.type(id, parameter.type);
    return type->kind == TypeKind::Pointer &&
           (type.target()->kind == TypeKind::Void || literals_.canWrite(pointee(type)));
  };
  try {
    if (learnsBuffers && std::ranges::any_of(program_.function(id).parameters, isBuffer))
      return study::learnPointers(context_, id);
  } catch (const Unsupported&) {
    // Fall back on guessing from the parameter types and names.
  }
  return execution::guessPlan(context_, id, kNesting);
}

const Callable& ApiModel::describe(const evidence::ApiFunction& api, bool learnsBuffers) {
  Callable& callable = describeWithoutOverrides(api, planFor(api.function, learnsBuffers));
  if (callable.function->kind != FunctionKind::Method) return callable;
  for (const evidence::ApiFunction& other : methodsByOverrideKey_.at(overrideKey(api))) {
    if (other.function == api.function || other.base.empty() || callable.overrides.size() == kMaxOverrides)
      continue;
    if (const Callable* override = helper(other, true)) callable.overrides.push_back(override);
  }
  return callable;
}

const Callable* ApiModel::helper(const evidence::ApiFunction& api, bool withoutOverrides) {
  const auto [entry, isNew] = helpers_.try_emplace({api.function, api.base, withoutOverrides});
  try {
    if (isNew)
      entry->second = withoutOverrides ? &describeWithoutOverrides(api, planFor(api.function, false))
                                       : &describe(api, false);
  } catch (const Unsupported&) {
    // A test cannot call this function, so the class is described without it.
  }
  return entry->second;
}

}  // namespace saber::profiler::sequences
