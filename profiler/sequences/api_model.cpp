#include "profiler/sequences/api_model.h"

#include <algorithm>

#include "core/qualified_names.h"
#include "core/reason.h"
#include "core/signature.h"

namespace saber::profiler::sequences {
namespace {

using By = ParamPlan::By;

constexpr std::size_t kMaxOverrides = 24;  // each one makes the worker load its file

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

TypeRef ApiModel::receiverOf(const evidence::ApiFunction& api) const {
  TypeRef type = saber::receiverOf(program_, api.function);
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

Callable& ApiModel::describeWithoutOverrides(const evidence::ApiFunction& api, bool isEntry) {
  const FunctionId id = api.function;
  const Function& function = program_.function(id);
  if (!function.refusal.empty()) throw Unsupported(function.refusal);
  if (isVariadic(function)) throw Unsupported("takes a variable number of arguments");
  if (function.kind == FunctionKind::Constructor && returnedBy(program_, id)->isAbstract)
    throw Unsupported(Reason{Cause::ConstructsAbstractClass});
  Callable callable{.id = id,
                    .function = &function,
                    .isVirtual = !api.base.empty(),
                    .result = program_.completed(program_.type(id, function.result))};
  addParams(callable, api, isEntry);
  callable.isOverloaded = function.name.ends_with('>') ||
                          std::ranges::any_of(surface_.functions, [&](const evidence::ApiFunction& other) {
                            const Function& overload = program_.function(other.function);
                            return other.function != id && overload.name == function.name &&
                                   overload.parameters.size() >= function.parameters.size();
                          });
  callable.made = classOf(returnedBy(program_, id));
  if (callable.result->kind == TypeKind::Pointer ||
      std::ranges::count(callable.params, By::OutPointer, &ParamPlan::by) > 0) {
    const Reach reach = program_.reach(id);
    callable.usesMalloc = callsMalloc(reach) || !function.symbol.starts_with("_Z");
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

const Callable& ApiModel::describe(const evidence::ApiFunction& api, bool isEntry) {
  Callable& callable = describeWithoutOverrides(api, isEntry);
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
      entry->second = withoutOverrides ? &describeWithoutOverrides(api, false) : &describe(api, false);
  } catch (const Unsupported&) {
    // A test cannot call this function, so the class is described without it.
  }
  return entry->second;
}

}  // namespace saber::profiler::sequences
