#include "profiler/scenarios/repertoire.h"

#include <algorithm>
#include <utility>

#include "core/error.h"
#include "profiler/execution/passing.h"
#include "profiler/execution/slot.h"
#include "profiler/generation/generator.h"
#include "profiler/scenarios/performance.h"
#include "profiler/study/extents.h"
#include "runtime/guards/guards.h"

namespace saber::profiler {
namespace {

using By = Supply::By;

// Of objects within the arguments that make objects.
constexpr unsigned kDeepest = 4;
constexpr std::size_t kMostOperations = 64;  // makers of a class, and steps
constexpr std::size_t kMostObservers = 8;
constexpr std::size_t kMostGlobals = 4;
constexpr int kTrials = 40;

bool isIndirect(TypeRef type) {
  return type->kind == TypeKind::Pointer || type->kind == TypeKind::Reference;
}

bool isStream(TypeRef type) {
  return type->name.starts_with("std::basic_istream<char,") ||
         type->name.starts_with("std::basic_ostream<char,");
}

std::string_view ownName(std::string_view name) {
  return name.substr(name.rfind(':') + 1);
}

bool uses(const Reach& reach, std::initializer_list<std::string_view> symbols) {
  return std::ranges::find_first_of(reach.external, symbols) != reach.external.end();
}

}  // namespace

std::optional<std::size_t> offsetOfBase(const Program& program, TypeRef derived, const std::string& base) {
  if (derived->name == base) return 0;
  derived = program.completed(derived);
  for (const Field& field : derived->fields) {
    if (field.role != FieldRole::Base || !field.isPublic) continue;
    if (const auto within = offsetOfBase(program, derived.sibling(field.type), base))
      return field.offset() + *within;
  }
  return std::nullopt;
}

bool dispatchesTo(const std::byte* object, const void* function) {
  constexpr std::size_t kLargestVtable = 256 * sizeof(void*);
  if (guards::readableBytes(object, sizeof(void*)) < sizeof(void*)) return false;
  const auto* vtable = *reinterpret_cast<const void* const* const*>(object);
  return std::ranges::count(std::span(vtable, guards::readableBytes(vtable, kLargestVtable) / sizeof(void*)),
                            function) > 0;
}

TypeRef Repertoire::pointee(TypeRef type) const {
  if (type->templateName == "std::unique_ptr" || type->templateName == "std::shared_ptr")
    return context_.program.completed(type.sibling(type->arguments.at(0)));
  return context_.program.completed(isIndirect(type) ? type.target() : type);
}

Class* Repertoire::classOf(TypeRef type) {
  if (type->kind != TypeKind::Record || !literals_.canName(type->name)) return nullptr;
  Class& cast = classes_[type->name].cast;
  if (!cast.type.unit) cast.type = context_.program.completed(type);
  return &cast;
}

TypeRef Repertoire::madeBy(FunctionId id) const {
  const Function& function = context_.program.function(id);
  return pointee(context_.program.type(
      id, function.kind == FunctionKind::Constructor ? function.owner : function.result));
}

// The type of `this`, or of a C function's first parameter.
TypeRef Repertoire::receiverOf(const Access& access) const {
  const Function& function = context_.program.function(access.function);
  if (!function.takesObject()) {
    const bool hasOne = !function.parameters.empty() &&
                        isIndirect(context_.program.type(access.function, function.parameters[0].type));
    return pointee(
        context_.program.type(access.function, hasOne ? function.parameters[0].type : TypeId::Void));
  }
  TypeRef type = context_.program.completed(context_.program.type(access.function, function.owner));
  while (!access.base.empty() && type->name != access.base && !type->fields.empty() &&
         type->fields[0].role == FieldRole::Base)
    type = context_.program.completed(type.sibling(type->fields[0].type));
  return type;
}

Supply Repertoire::supplyFor(TypeRef type, const std::string& name, const Extent& extent) {
  Supply supply{.name = name,
                .type = type,
                .target = context_.program.completed(isIndirect(type) ? type.target() : type)};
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
  } else if (!supply.isPointer()) {
    throw Unsupported("a test cannot make `" + name + "`, of type " + supply.target->name);
  }
  if (supply.by == By::Text) supply.isGuessed = supply.isWritable();
  if (supply.by <= By::Room)
    supply.layout = isBytes ? &context_.bytes() : &context_.layouts.of(supply.target);
  return supply;
}

const Callable& Repertoire::describe(const Access& access, const Plan& plan) {
  const Program& program = context_.program;
  const FunctionId id = access.function;
  const Function& function = program.function(id);
  if (!function.refusal.empty()) throw Unsupported(function.refusal);
  if (function.parameters.size() > kMaxParameters) throw Unsupported("it has too many parameters");
  Callable callable{.id = id,
                    .function = &function,
                    .isVirtual = !access.base.empty(),
                    .result = program.completed(program.type(id, function.result))};
  if (function.kind == FunctionKind::Method || function.kind == FunctionKind::Destructor) {
    const TypeRef owner = receiverOf(access);
    callable.supplies.push_back(
        {.by = By::Object, .type = owner, .target = owner, .ofClass = classOf(owner)});
    if (!callable.supplies[0].ofClass && function.kind == FunctionKind::Method)
      throw Unsupported("a test cannot name " + owner->name);
  }
  const std::size_t first = callable.supplies.size();
  for (std::size_t i = 0; i < function.parameters.size(); ++i)
    callable.supplies.push_back(supplyFor(program.type(id, function.parameters[i].type),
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

  callable.isOverloaded =
      function.name.ends_with('>') || std::ranges::any_of(surface_.functions, [&](const Access& other) {
        const Function& namesake = program.function(other.function);
        return other.function != id && namesake.name == function.name &&
               namesake.parameters.size() >= function.parameters.size();
      });
  callable.made = classOf(madeBy(id));
  if (callable.result->kind == TypeKind::Pointer ||
      std::ranges::count(callable.supplies, By::Receiver, &Supply::by) > 0) {
    const Reach reach = program.reach(id);
    callable.usesMalloc = uses(reach, {"malloc", "calloc", "realloc", "strdup", "strndup"}) ||
                          !function.symbol.starts_with("_Z");
    for (const GlobalId global : reach.globals) {
      if (program.unit(global.unit).type(program.global(global).type).kind == TypeKind::Pointer)
        callable.keepers.push_back(context_.loader.address(global));
    }
  }
  const abi::FunctionEntry& loaded = context_.loader.function(program.home(id));
  if (!loaded.thunk) throw Unsupported("its arguments cannot be passed");
  callable.thunk = loaded.thunk;
  callable.address = loaded.address;
  return callables_.emplace_back(std::move(callable));
}

const Callable* Repertoire::helper(const Access& access) {
  const auto [entry, isNew] = helpers_.try_emplace({access.function, access.base});
  try {
    if (isNew) entry->second = &describe(access, guessPlan(context_, access.function, kDeepest));
  } catch (const Unsupported&) {
    // The class does without it.
  }
  return entry->second;
}

void Repertoire::addDestructors(Class& cast) {
  const Program& program = context_.program;
  for (const FunctionId id : program.functions()) {
    const Function& function = program.function(id);
    if (function.kind != FunctionKind::Destructor ||
        &program.codeBase(id) != &program.codeBase(surface_.functions.front().function))
      continue;
    const TypeRef owner = program.type(id, function.owner);
    if (offsetOfBase(program, owner, cast.type->name) != 0U) continue;
    const bool isOwn = owner->name == cast.type->name;
    if (isOwn) cast.canBeDestroyed = function.isPublic;
    if (const Callable* destructor = helper({id}))
      cast.destructors.insert(isOwn ? cast.destructors.end() : cast.destructors.begin(), destructor);
  }
}

Repertoire::Known& Repertoire::describe(Class& cast) {
  Known& known = classes_.at(cast.type->name);
  if (std::exchange(known.isDescribed, true)) return known;
  const Program& program = context_.program;
  for (const Access& access : surface_.functions) {
    const Function& function = program.function(access.function);
    if (function.kind == FunctionKind::Destructor || ownName(function.name).starts_with("operator="))
      continue;
    const auto receivesOne = [&](const Parameter& parameter) {
      const TypeRef type = program.type(access.function, parameter.type);
      return type->kind == TypeKind::Pointer && type.target()->kind == TypeKind::Pointer &&
             !type->targetIsConst && pointee(type.target())->name == cast.type->name;
    };
    if (offsetOfBase(program, madeBy(access.function), cast.type->name) ||
        std::ranges::any_of(function.parameters, receivesOne)) {
      known.makers.push_back(access);
      cast.isC |= !function.symbol.starts_with("_Z");
    }
    if (function.kind == FunctionKind::Constructor ||
        !offsetOfBase(program, cast.type, receiverOf(access)->name))
      continue;
    const bool isConst = function.takesObject()
                             ? function.isConst
                             : program.type(access.function, function.parameters[0].type)->targetIsConst;
    const bool takesNothingElse = function.parameters.size() == (function.takesObject() ? 0 : 1);
    TypeRef result = program.type(access.function, function.result);
    if (result->kind == TypeKind::Reference) result = result.target();
    if (!isConst) known.steps.push_back(access);
    if (isConst && takesNothingElse && literals_.canCompare(program.completed(result)) &&
        !ownName(function.name).starts_with("operator")) {
      if (const Callable* observer = cast.observers.size() < kMostObservers ? helper(access) : nullptr)
        cast.observers.push_back(observer);
    } else if (!isConst && takesNothingElse && !function.takesObject() && function.result == TypeId::Void &&
               !cast.destroyer && uses(program.reach(access.function), {"free", "_ZdlPv", "_ZdlPvm"})) {
      cast.destroyer = helper(access);
    }
  }
  std::ranges::stable_sort(known.makers, {}, [&](const Access& access) {
    return program.function(access.function).parameters.size();
  });
  addDestructors(cast);
  return known;
}

const Shape* Repertoire::shapeOf(const Supply& supply, unsigned depth) {
  const Shape* shape = &Slot::kNoValue;
  switch (supply.by) {
    case By::Literal:
    case By::Variable:
      shape = &supply.layout->shape;
      break;
    case By::Text:
    case By::Array:
      shape = context_.keep(SequenceShape{
          .element = &supply.layout->shape, .zeroFree = supply.by == By::Text, .length = supply.length});
      break;
    case By::Length:
      // It is passed itself only if it is negative, or if the array is null.
      return depth == 0 && !supply.isPointer() ? &supply.layout->shape : shape;
    case By::Object:
      shape = shapeOf(*supply.ofClass, depth);
      if (!shape) return supply.isPointer() ? &Slot::kNoValue : nullptr;
      return supply.isPointer() ? context_.maybe(shape) : shape;
    case By::Stream:
      return supply.target->templateName == "std::basic_istream" ? context_.text() : shape;
    case By::Room:
    case By::Receiver:
      shape = context_.keep(RecordShape{});
      break;
    case By::Null:
      return shape;
  }
  const bool mayBeNull = depth == 0 && supply.isPointer() && supply.by != By::Literal;
  // The value of a variable that is itself a pointer may be Nothing too.
  return mayBeNull ? context_.maybe(context_.keep(RecordShape{.members = {{"", shape}}})) : shape;
}

std::optional<Operation> Repertoire::operationOf(const Callable& callable, std::size_t first,
                                                 unsigned depth) {
  Operation operation{mix(context_.program.key(callable.id), callable.isVirtual), callable.function->name};
  for (const Supply& supply : std::span(callable.supplies).subspan(first)) {
    const Shape* shape = shapeOf(supply, depth);
    if (!shape) return std::nullopt;
    operation.parameters.push_back({supply.name, shape});
  }
  return operation;
}

bool Repertoire::sometimesSucceeds(Class& cast, const ObjectShape& shape, const Operation& operation,
                                   bool isMaker) {
  generation::Generator generator(0, {});
  for (int trial = 0; trial < kTrials; ++trial) {
    const auto taste = trial % 2 == 0 ? generation::Taste::Plain : generation::Taste::Any;
    Value calls{ValueKind::Calls};
    if (!isMaker)
      generator.makeCall(calls.items.emplace_back(), shape.makers[trial % shape.makers.size()], taste, 0);
    generator.makeCall(calls.items.emplace_back(), operation, taste, 0);
    if (Performance(context_, literals_, {}).canMake(cast, calls)) return true;
  }
  return false;
}

const Shape* Repertoire::shapeOf(Class& cast, unsigned depth) {
  if (depth >= kDeepest) return nullptr;
  Known& known = describe(cast);
  if (const auto found = known.shapes.find(depth); found != known.shapes.end()) return found->second;

  ObjectShape shape{.name = cast.type->name};
  const auto adopt = [&](const Access& access, bool isMaker) {
    std::vector<Operation>& operations = isMaker ? shape.makers : shape.steps;
    const Callable* callable = operations.size() < kMostOperations ? helper(access) : nullptr;
    const auto operation = callable ? operationOf(*callable, isMaker ? 0 : 1, depth + 1) : std::nullopt;
    if (!operation) return false;
    cast.operations[operation->key] = callable;
    if (callable->made) describe(*callable->made);
    // Whether a virtual call or a method that needs an earlier one works depends on the object.
    if ((isMaker || !callable->function->takesObject()) &&
        !sometimesSucceeds(cast, shape, *operation, isMaker))
      return false;
    operations.push_back(*operation);
    return std::ranges::none_of(callable->supplies, [&](const Supply& supply) {
      return supply.by == By::Object && supply.ofClass == &cast;
    });
  };
  bool hasOwnMaker = false;
  for (const Access& maker : known.makers) {
    // A getter that hands out a struct is no reason not to declare one.
    hasOwnMaker |=
        adopt(maker, true) && context_.program.function(maker.function).kind != FunctionKind::Method;
  }
  const TypeRef type = cast.type;
  const auto isPlain = [&](const Field& field) {
    return field.role == FieldRole::Member && !type.sibling(field.type)->name.starts_with("std::");
  };
  const bool isZeroed =
      !hasOwnMaker && !type->hasConstructors && literals_.canSeeInto(type) &&
      (!context_.layouts.whyNotBuildable(type) || std::ranges::all_of(type->fields, isPlain));
  if (isZeroed) shape.makers.insert(shape.makers.begin(), {Class::kZeroed});
  if (shape.makers.empty()) return known.shapes[depth] = nullptr;

  for (const Access& step : depth + 1 < kDeepest ? known.steps : std::vector<Access>()) adopt(step, false);
  // Where a C library has factories, setting a field would break what they keep true.
  for (const Field& field :
       isZeroed || (!cast.isC && literals_.canSeeInto(type)) ? type->fields : std::vector<Field>()) {
    const TypeRef held = context_.program.completed(type.sibling(field.type));
    const bool isLink =
        held->kind == TypeKind::Pointer && classOf(pointee(held)) && !literals_.canWrite(pointee(held));
    if (!field.isPublic || field.role != FieldRole::Member || field.bitWidth != 0 ||
        !isFreeWord(field.name) || !(isLink || literals_.canWrite(held)))
      continue;
    const Supply supply = isLink ? supplyFor(held, field.name, extent::Single{})
                                 : Supply{By::Literal, field.name, held, held, &context_.layouts.of(held)};
    const Hash key = hashText(field.name);
    cast.setters.try_emplace(key, Setter{supply, field.offset()});
    shape.steps.push_back({key, field.name, {{field.name, shapeOf(supply, depth + 1)}}});
  }
  // One share in six, so that arguments are now and then the same object, or parts of one.
  const Shape* choice = context_.keep(NumberShape{NumberKind::Integer, 8, false});
  for (std::size_t left = shape.makers.size() / 5 + 1; left > 0; --left)
    shape.makers.push_back({Class::kEarlier, "", {{"", choice}}});
  return known.shapes[depth] = context_.keep(std::move(shape));
}

Entry Repertoire::entry(const Access& access) {
  const Program& program = context_.program;
  Plan plan = guessPlan(context_, access.function, kDeepest);
  const auto isBuffer = [&](const Parameter& parameter) {
    const TypeRef type = program.type(access.function, parameter.type);
    return type->kind == TypeKind::Pointer &&
           (type.target()->kind == TypeKind::Void || literals_.canWrite(pointee(type)));
  };
  try {
    if (std::ranges::any_of(program.function(access.function).parameters, isBuffer))
      plan = learnPointers(context_, access.function);
  } catch (const Unsupported&) {
    // The guess stands.
  }
  Entry entry{&describe(access, plan)};
  if (entry.callable->made) describe(*entry.callable->made);
  RecordShape record;
  for (const Supply& supply : entry.callable->supplies) {
    if (supply.ofClass) describe(*supply.ofClass);
    const Shape* shape = supply.by == By::Object && !supply.ofClass ? nullptr : shapeOf(supply, 0);
    if (!shape)
      throw Unsupported("no public constructor or factory that runs in the sandbox gives a " +
                        supply.target->name);
    record.members.push_back({supply.name, shape});
  }
  for (const GlobalId id : program.reach(access.function).globals) {
    const Global& global = program.global(id);
    const TypeRef type{&program.unit(id.unit), global.type};
    if (global.isConstant || global.scope != GlobalScope::Program || !isNumber(type) ||
        !literals_.canName(global.name) || !literals_.canWrite(type) || entry.globals.size() == kMostGlobals)
      continue;
    const layout::Layout& layout = context_.layouts.of(type);
    entry.globals.push_back({{By::Literal, global.name, type, type, &layout},
                             static_cast<std::byte*>(context_.loader.address(id))});
    record.members.push_back({global.name, &layout.shape});
  }
  entry.shape = context_.keep(std::move(record));
  return entry;
}

}  // namespace saber::profiler
