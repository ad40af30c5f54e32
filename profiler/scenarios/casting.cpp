#include "profiler/scenarios/casting.h"

#include <algorithm>

#include "core/error.h"
#include "profiler/execution/passing.h"
#include "profiler/execution/slot.h"
#include "profiler/scenarios/checks.h"
#include "profiler/study/extents.h"

namespace saber::profiler {
namespace {

using By = Supply::By;

constexpr std::size_t kMostOverrides = 24;  // each loads its file
constexpr unsigned kNesting = 4;            // at which guessing a plan makes no object
constexpr std::string_view kAllocators[] = {"malloc", "calloc", "realloc", "strdup", "strndup"};

bool isStream(TypeRef type) {
  return type->name.starts_with("std::basic_istream<char,") ||
         type->name.starts_with("std::basic_ostream<char,");
}

}  // namespace

Casting::Casting(Context& context, const Surface& surface, Literals& literals)
    : context_(context), program_(context.program), surface_(surface), literals_(literals) {
  for (const Access& access : surface.functions) {
    if (program_.function(access.function).kind != FunctionKind::Method) {
      calls_.push_back(access);
      continue;
    }
    std::vector<Access>& family = families_[familyOf(access)];
    family.insert(access.base.empty() ? family.begin() : family.end(), access);
  }
  for (const auto& [name, family] : families_) calls_.push_back(family.front());
}

std::string Casting::familyOf(const Access& access) const {
  const Function& method = program_.function(access.function);
  std::string name = receiverOf(access)->name + (method.isConst ? " const " : " ");
  name += memberName(method);
  for (const Parameter& parameter : method.parameters)
    name += ", " + program_.type(access.function, parameter.type)->name;
  return name;
}

const Access& Casting::callFor(const Access& access) const {
  const bool isMethod = program_.function(access.function).kind == FunctionKind::Method;
  return isMethod ? families_.at(familyOf(access)).front() : access;
}

Class* Casting::classOf(TypeRef type) {
  if (type->kind != TypeKind::Record || !literals_.canName(type->name)) return nullptr;
  if (const auto known = classesByName_.find(type->name); known != classesByName_.end()) return known->second;
  Class& cast = classes_.emplace_back(Class{program_.completed(type)});
  classesByName_[type->name] = &cast;
  cast.bases.emplace_back(&cast, 0);
  for (const Field& field : cast.type->fields) {
    // Where no header shows the bases, no test can convert to them.
    if (field.role != FieldRole::Base || !field.isPublic || !literals_.canSeeInto(type)) continue;
    const Class* base = classOf(cast.type.sibling(field.type));
    if (!base) continue;
    for (const auto& [further, offset] : base->bases)
      cast.bases.emplace_back(further, field.offset() + offset);
  }
  return &cast;
}

TypeRef Casting::pointee(TypeRef type) const {
  if (isSmartPointer(type)) return program_.completed(type.sibling(type->arguments.at(0)));
  return program_.completed(isIndirect(type) ? type.target() : type);
}

TypeRef Casting::madeBy(FunctionId id) const {
  const Function& function = program_.function(id);
  return pointee(
      program_.type(id, function.kind == FunctionKind::Constructor ? function.owner : function.result));
}

TypeRef Casting::receiverOf(const Access& access) const {
  const Function& function = program_.function(access.function);
  if (!function.takesObject()) {
    const bool hasOne = !function.parameters.empty() &&
                        isIndirect(program_.type(access.function, function.parameters[0].type));
    return pointee(program_.type(access.function, hasOne ? function.parameters[0].type : TypeId::Void));
  }
  TypeRef type = program_.completed(program_.type(access.function, function.owner));
  while (!access.base.empty() && type->name != access.base && !type->fields.empty() &&
         type->fields[0].role == FieldRole::Base)
    type = program_.completed(type.sibling(type->fields[0].type));
  return type;
}

std::optional<TypeRef> Casting::observedBy(const Access& access) const {
  const Function& function = program_.function(access.function);
  const bool onlyLooks = function.takesObject()
                             ? function.isConst && function.parameters.empty()
                             : function.parameters.size() == 1 &&
                                   program_.type(access.function, function.parameters[0].type)->targetIsConst;
  if (!onlyLooks || memberName(function).starts_with("operator")) return std::nullopt;
  const TypeRef result = program_.type(access.function, function.result);
  return program_.completed(result->kind == TypeKind::Reference ? result.target() : result);
}

Supply Casting::supplyFor(TypeRef type, const std::string& name, const Extent& extent) {
  Supply supply{
      .name = name, .type = type, .target = program_.completed(isIndirect(type) ? type.target() : type)};
  const bool isBytes = supply.isPointer() && supply.target->kind == TypeKind::Void;
  const auto* room = std::get_if<extent::Room>(&extent);
  if (isCString(type) && std::holds_alternative<extent::Terminated>(extent)) {
    supply.by = By::Text;
  } else if (isBytes || literals_.canWrite(supply.target)) {
    const bool isOne = std::holds_alternative<extent::Single>(extent) ||
                       (room && room->holds == extent::Room::For::OneNumber);
    supply.by = !supply.isPointer()
                    ? (supply.isWritable() && !type->name.ends_with("&&") ? By::Variable : By::Literal)
                : isOne && !isBytes                                  ? By::Variable
                : room                                               ? By::Room
                : std::holds_alternative<extent::Terminated>(extent) ? By::Text
                                                                     : By::Array;
    if (const auto* fixed = std::get_if<extent::Fixed>(&extent)) supply.length = fixed->count;
    supply.isGuessed =
        supply.by == By::Room || (supply.by == By::Array && !std::holds_alternative<extent::Tied>(extent));
  } else if (isIndirect(type) && isStream(supply.target)) {
    supply.by = By::Stream;
  } else if ((supply.ofClass = classOf(supply.target))) {
    supply.by = By::Object;
  } else if (supply.isPointer() && supply.isWritable() && supply.target->kind == TypeKind::Pointer &&
             (isCString(supply.target) || classOf(pointee(supply.target)))) {
    supply.by = By::Receiver;
    supply.ofClass = classOf(pointee(supply.target));
    supply.isGuessed = true;  // it may be an array
  } else if (supply.isPointer() && supply.target->kind == TypeKind::Function &&
             supply.target.target()->kind <= TypeKind::Integer) {
    supply.by = By::Callback;
    supply.isGuessed = true;
  } else if (!supply.isPointer()) {
    throw Unsupported("a test cannot make `" + name + "`, of type " + supply.target->name);
  }
  if (supply.by == By::Text) supply.isGuessed = supply.isWritable();
  if (supply.by <= By::Room)
    supply.layout = isBytes ? &context_.bytes() : &context_.layouts.of(supply.target);
  return supply;
}

void Casting::addSupplies(Callable& callable, const Access& access, const Plan& plan) {
  const Function& function = *callable.function;
  if (function.kind == FunctionKind::Method) {
    const TypeRef owner = receiverOf(access);
    callable.supplies.push_back(
        {.by = By::Object, .type = owner, .target = owner, .ofClass = classOf(owner)});
    if (!callable.supplies[0].ofClass) throw Unsupported("a test cannot name " + owner->name);
  }
  const std::size_t first = callable.supplies.size();
  for (std::size_t i = 0; i < function.parameters.size(); ++i)
    callable.supplies.push_back(supplyFor(program_.type(callable.id, function.parameters[i].type),
                                          function.parameters[i].name, plan.parameters[i].extent));
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    const auto* tie = std::get_if<extent::Tied>(&plan.parameters[i].extent);
    if (!tie || callable.supplies[first + i].by != By::Array) continue;
    Supply& length = callable.supplies[first + tie->parameter];
    // A second buffer of the same length, or a grid, may be too short.
    callable.supplies[first + i].isGuessed =
        length.by == By::Length || tie->by == extent::Tied::By::RowsAndColumns;
    if (callable.supplies[first + i].isGuessed) continue;
    length.by = By::Length;
    length.buffer = first + i;
  }
}

Callable& Casting::describeAlone(const Access& access, const Plan& plan) {
  const FunctionId id = access.function;
  const Function& function = program_.function(id);
  if (!function.refusal.empty()) throw Unsupported(function.refusal);
  if (function.parameters.size() > kMaxParameters) throw Unsupported("it has too many parameters");
  if (function.kind == FunctionKind::Constructor && madeBy(id)->isAbstract)
    throw Unsupported("its class is abstract");
  Callable callable{.id = id,
                    .function = &function,
                    .isVirtual = !access.base.empty(),
                    .result = program_.completed(program_.type(id, function.result))};
  addSupplies(callable, access, plan);
  callable.isOverloaded =
      function.name.ends_with('>') || std::ranges::any_of(surface_.functions, [&](const Access& other) {
        const Function& namesake = program_.function(other.function);
        return other.function != id && namesake.name == function.name &&
               namesake.parameters.size() >= function.parameters.size();
      });
  callable.made = classOf(madeBy(id));
  if (callable.result->kind == TypeKind::Pointer ||
      std::ranges::count(callable.supplies, By::Receiver, &Supply::by) > 0) {
    const Reach reach = program_.reach(id);
    callable.usesMalloc = std::ranges::find_first_of(reach.external, kAllocators) != reach.external.end() ||
                          !function.symbol.starts_with("_Z");
    for (const GlobalId global : reach.globals) {
      if (program_.unit(global.unit).type(program_.global(global).type).kind == TypeKind::Pointer)
        callable.keepers.push_back(context_.loader.address(global));
    }
  }
  const abi::FunctionEntry& loaded = context_.loader.function(program_.home(id));
  if (!loaded.thunk) throw Unsupported("its arguments cannot be passed");
  callable.thunk = loaded.thunk;
  callable.address = loaded.address;
  return callables_.emplace_back(std::move(callable));
}

Plan Casting::planFor(FunctionId id, bool isStudied) {
  const auto isBuffer = [&](const Parameter& parameter) {
    const TypeRef type = program_.type(id, parameter.type);
    return type->kind == TypeKind::Pointer &&
           (type.target()->kind == TypeKind::Void || literals_.canWrite(pointee(type)));
  };
  try {
    if (isStudied && std::ranges::any_of(program_.function(id).parameters, isBuffer))
      return learnPointers(context_, id);
  } catch (const Unsupported&) {
    // A guess must do.
  }
  return guessPlan(context_, id, kNesting);
}

const Callable& Casting::describe(const Access& access, bool isStudied) {
  Callable& callable = describeAlone(access, planFor(access.function, isStudied));
  if (callable.function->kind != FunctionKind::Method) return callable;
  for (const Access& other : families_.at(familyOf(access))) {
    if (other.function == access.function || other.base.empty() ||
        callable.overrides.size() == kMostOverrides)
      continue;
    if (const Callable* override = helper(other, true)) callable.overrides.push_back(override);
  }
  return callable;
}

const Callable* Casting::helper(const Access& access, bool isAlone) {
  const auto [entry, isNew] = helpers_.try_emplace({access.function, access.base, isAlone});
  try {
    if (isNew)
      entry->second =
          isAlone ? &describeAlone(access, planFor(access.function, false)) : &describe(access, false);
  } catch (const Unsupported&) {
    // The class does without it.
  }
  return entry->second;
}

}  // namespace saber::profiler
