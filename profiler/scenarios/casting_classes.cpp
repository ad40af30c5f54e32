// How a Casting finds the ways to look at and to free the objects of a class.
#include <algorithm>
#include <utility>

#include "core/error.h"
#include "profiler/scenarios/casting.h"

namespace saber::profiler {
namespace {

using By = Supply::By;

constexpr std::size_t kMostObservers = 8;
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

void Casting::addObserver(Class& cast, const Access& access, TypeRef result) {
  if (cast.observers.size() == kMostObservers) return;
  if (!literals_.canCompare(result)) {
    Class* inner = classOf(result);
    if (!inner || inner == &cast) return;
    complete(*inner);
    if (inner->observers.empty()) return;
  }
  const Callable* observer = helper(access);
  if (observer && observer->supplies[0].by == By::Object) cast.observers.push_back(observer);
}

void Casting::addDestructors(Class& cast) {
  for (const FunctionId id : program_.functions()) {
    const Function& function = program_.function(id);
    if (function.kind != FunctionKind::Destructor ||
        &program_.codeBase(id) != &program_.codeBase(surface_.functions.front().function))
      continue;
    const TypeRef owner = program_.type(id, function.owner);
    if (!startsWithA(program_, owner, cast.type->name)) continue;
    const bool isOwn = owner->name == cast.type->name;
    if (isOwn) cast.canBeDestroyed = function.isPublic;
    try {
      cast.destructors.insert(isOwn ? cast.destructors.end() : cast.destructors.begin(),
                              {context_.loader.function(program_.home(id)).address, isOwn});
    } catch (const Unsupported&) {
      // Its file does not load, so no object of that class is made either.
    }
  }
}

void Casting::addDestroyer(Class& cast) {
  if (!cast.isC && (cast.type->hasConstructors || !cast.destructors.empty())) return;
  // One that frees something itself is likelier than one whose callees do.
  for (const bool isDirect : {true, false}) {
    for (const Access& access : calls_) {
      const Function& function = program_.function(access.function);
      if (cast.destroyer || function.takesObject() || function.parameters.size() != 1 ||
          function.result != TypeId::Void || observedBy(access) || classOf(receiverOf(access)) != &cast)
        continue;
      if (freesAnything(isDirect ? function.references : program_.reach(access.function).external))
        cast.destroyer = helper(access);
    }
  }
}

void Casting::complete(Class& cast) {
  if (std::exchange(cast.isComplete, true)) return;
  std::vector<Access> observers;
  for (const Access& access : calls_) {
    const Class* receiver = observedBy(access) ? classOf(receiverOf(access)) : nullptr;
    if (receiver && cast.offsetOf(*receiver) && !access.isDeprecated) observers.push_back(access);
  }
  // In the order of the source, where the main ones come first.
  std::ranges::sort(observers, {}, [&](const Access& access) {
    return std::tuple(!program_.function(access.function).takesObject(), access.function, access.base);
  });
  for (const Access& access : observers) addObserver(cast, access, *observedBy(access));
  addDestructors(cast);
  addDestroyer(cast);
}

}  // namespace saber::profiler
