// The part of ApiModel that finds the getters of a class, and the ways to free its objects.
#include <algorithm>
#include <utility>

#include "core/reason.h"
#include "profiler/sequences/api_model.h"

namespace saber::profiler::sequences {
namespace {

using By = ParamPlan::By;

constexpr std::size_t kMaxGetters = 16;
constexpr std::string_view kDeallocators[] = {"free", "_ZdlPv", "_ZdlPvm"};

bool freesAnything(const std::vector<std::string>& callees) {
  return std::ranges::find_first_of(callees, kDeallocators) != callees.end();
}

bool startsWithA(const Program& program, TypeRef type, const std::string& base) {
  type = program.completed(type);
  return type->name == base || (!type->fields.empty() && type->fields[0].role == FieldRole::Base &&
                                startsWithA(program, type.sibling(type->fields[0].type), base));
}

}  // namespace

void ApiModel::addGetter(ClassInfo& cls, const evidence::ApiFunction& api, TypeRef result) {
  if (cls.getters.size() == kMaxGetters) return;
  if (!literals_.canExpect(result)) {
    ClassInfo* inner = classOf(result);
    if (!inner || inner == &cls) return;
    complete(*inner);
    if (inner->getters.empty()) return;
  }
  const Callable* getter = helper(api);
  if (getter && getter->params[0].by == By::Object) cls.getters.push_back(getter);
}

void ApiModel::addDestructors(ClassInfo& cls) {
  for (const FunctionId id : program_.functions()) {
    const Function& function = program_.function(id);
    if (function.kind != FunctionKind::Destructor ||
        &program_.codeBase(id) != &program_.codeBase(surface_.functions.front().function))
      continue;
    const TypeRef owner = program_.type(id, function.owner);
    if (!startsWithA(program_, owner, cls.type->name)) continue;
    const bool isOwn = owner->name == cls.type->name;
    if (isOwn) cls.canBeDestroyed = function.isPublic;
    try {
      cls.destructors.insert(isOwn ? cls.destructors.end() : cls.destructors.begin(),
                             {context_.loader.function(program_.home(id)).address, isOwn});
    } catch (const Unsupported&) {
      // Its file does not load, so no object of that class is made either.
    }
  }
}

void ApiModel::addDestroyer(ClassInfo& cls) {
  if (!cls.isC && (cls.type->hasConstructors || !cls.destructors.empty())) return;
  // A function that frees memory itself is more likely to be the right one than a function whose callees do.
  for (const bool isDirect : {true, false}) {
    for (const evidence::ApiFunction& api : calls_) {
      const Function& function = program_.function(api.function);
      if (cls.destroyer || function.takesObject() || function.parameters.size() != 1 ||
          function.result != TypeId::Void || getterResult(api) || classOf(receiverOf(api)) != &cls)
        continue;
      if (freesAnything(isDirect ? function.references : program_.reach(api.function).external))
        cls.destroyer = helper(api);
    }
  }
}

void ApiModel::complete(ClassInfo& cls) {
  if (std::exchange(cls.isComplete, true)) return;
  std::vector<evidence::ApiFunction> getters;
  for (const evidence::ApiFunction& api : calls_) {
    const ClassInfo* receiver = getterResult(api) ? classOf(receiverOf(api)) : nullptr;
    if (receiver && cls.offsetOf(*receiver) && !api.isDeprecated) getters.push_back(api);
  }
  // Sort them in source order, because the most important getters usually come first.
  std::ranges::sort(getters, {}, [&](const evidence::ApiFunction& api) {
    return std::tuple(!program_.function(api.function).takesObject(), api.function, api.base);
  });
  for (const evidence::ApiFunction& api : getters) addGetter(cls, api, *getterResult(api));
  addDestructors(cls);
  addDestroyer(cls);
}

}  // namespace saber::profiler::sequences
