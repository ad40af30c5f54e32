#include "profiler/scenarios/repertoire.h"

#include <algorithm>

#include "core/error.h"
#include "profiler/execution/slot.h"
#include "profiler/scenarios/checks.h"

namespace saber::profiler {
namespace {

using By = Supply::By;
using Kind = Move::Kind;

constexpr std::size_t kMostGlobals = 4;

Supply objectOf(Class& cast) {
  return {.by = By::Object, .type = cast.type, .target = cast.type, .ofClass = &cast};
}

}  // namespace

Repertoire::Repertoire(Context& context, const Surface& surface, Literals& literals)
    : context_(context),
      program_(context.program),
      literals_(literals),
      casting_(context, surface, literals) {
  for (const Access& access : casting_.calls()) addCall(access);
  // Fields bring more classes.
  for (std::size_t i = 0; i < casting_.classes().size(); ++i) addMovesOf(casting_.classes()[i]);
}

MoveId Repertoire::add(Move move) {
  moves_.push_back(std::move(move));
  return static_cast<MoveId>(moves_.size() - 1);
}

// What comes through a `T**` matters more than the status that is returned with it.
Class* Repertoire::givenBy(FunctionId id) {
  for (const Parameter& parameter : program_.function(id).parameters) {
    const TypeRef type = program_.type(id, parameter.type);
    const bool receives = type->kind == TypeKind::Pointer && type.target()->kind == TypeKind::Pointer &&
                          !type->targetIsConst && program_.function(id).kind != FunctionKind::Constructor;
    if (Class* received = receives ? casting_.classOf(casting_.pointee(type.target())) : nullptr)
      return received;
  }
  return casting_.classOf(casting_.madeBy(id));
}

void Repertoire::addCall(const Access& access) {
  const Function& function = program_.function(access.function);
  const bool constructs = function.kind == FunctionKind::Constructor;
  if (function.kind == FunctionKind::Destructor || memberName(function).starts_with("operator=") ||
      (constructs && casting_.madeBy(access.function)->isAbstract))
    return;
  Class* gives = givenBy(access.function);
  const MoveId id = add({.access = access, .gives = gives});

  std::vector<Class*> taken;
  if (function.kind == FunctionKind::Method) taken.push_back(casting_.classOf(casting_.receiverOf(access)));
  for (const Parameter& parameter : function.parameters) {
    const TypeRef type = casting_.pointee(program_.type(access.function, parameter.type));
    if (!literals_.canWrite(type)) taken.push_back(casting_.classOf(type));
  }
  const bool takesItsLike = gives && std::ranges::count(taken, gives) > 0;
  const auto observed = casting_.observedBy(access);
  const bool changesNothing = (observed && literals_.canCompare(*observed)) || (constructs && takesItsLike);
  for (Class* cast : taken) {
    if (cast && !changesNothing && (cast->uses.empty() || cast->uses.back() != id)) cast->uses.push_back(id);
  }
  if (!gives) return;
  for (const auto& [base, offset] : gives->bases) base->makers.push_back(id);
  gives->isC |= !function.symbol.starts_with("_Z");
  // A getter that hands out a struct is no reason not to declare one.
  gives->hasOwnMaker |= !takesItsLike && function.kind != FunctionKind::Method;
}

void Repertoire::addMovesOf(Class& cast) {
  const TypeRef type = cast.type;
  cast.release = add({.kind = Kind::Release, .supplies = {objectOf(cast)}});
  if (!literals_.canSeeInto(type)) return;
  const auto isPlain = [&](const Field& field) {
    return field.role == FieldRole::Member && !type.sibling(field.type)->name.starts_with("std::");
  };
  if (!type->hasConstructors && !type->isAbstract && !type->declaredOnly &&
      std::ranges::count(type->fields, FieldRole::VtablePointer, &Field::role) == 0 &&
      (!context_.layouts.whyNotBuildable(type) || std::ranges::all_of(type->fields, isPlain)))
    cast.declaration = add({.kind = Kind::Declare, .gives = &cast});
  for (const Field& field : type->fields) addSetter(cast, field);
}

void Repertoire::addSetter(Class& cast, const Field& field) {
  if (!field.isPublic || field.role != FieldRole::Member || field.bitWidth != 0 || !isFreeWord(field.name))
    return;
  const TypeRef held = program_.completed(cast.type.sibling(field.type));
  const bool isLink = held->kind == TypeKind::Pointer && casting_.classOf(casting_.pointee(held)) &&
                      !literals_.canWrite(casting_.pointee(held));
  if (!isLink && !literals_.canWrite(held)) return;
  const Supply value = isLink ? casting_.supplyFor(held, field.name, extent::Single{})
                              : Supply{By::Literal, field.name, held, held, &context_.layouts.of(held)};
  cast.setters.push_back(
      add({.kind = Kind::Set, .offset = field.offset(), .supplies = {objectOf(cast), value}}));
}

std::optional<MoveId> Repertoire::find(const Access& access) const {
  const Access& call = casting_.callFor(access);
  const auto found = std::ranges::find_if(moves_, [&](const Move& move) {
    return move.kind == Kind::Call && move.access.function == call.function && move.access.base == call.base;
  });
  return found == moves_.end() ? std::nullopt : std::optional(static_cast<MoveId>(found - moves_.begin()));
}

MoveId Repertoire::addSubject(const Access& access) {
  if (program_.function(access.function).kind != FunctionKind::Destructor)
    return add({.access = access, .gives = givenBy(access.function), .isSubject = true});
  Class* owner = casting_.classOf(casting_.receiverOf(access));
  Move release{.kind = Kind::Release, .access = access, .isSubject = true};
  owner ? release.supplies.push_back(objectOf(*owner))
        : void(release.whyNot = "a test cannot name its class");
  return add(std::move(release));
}

const Shape* Repertoire::shapeOf(const Supply& supply, bool isOfSubject) {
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
      return isOfSubject && !supply.isPointer() ? &supply.layout->shape : shape;
    case By::Stream:
      return supply.target->templateName == "std::basic_istream" ? context_.text() : shape;
    case By::Room:
    case By::Receiver:
    case By::Callback:
      shape = context_.keep(RecordShape{});
      break;
    case By::Object:
    case By::Null:
      return shape;
  }
  // The value of a variable that is itself a pointer may be Nothing too.
  return isOfSubject && supply.isPointer()
             ? context_.maybe(context_.keep(RecordShape{.members = {{"", shape}}}))
             : shape;
}

void Repertoire::addGlobals(Move& move) {
  for (const GlobalId id : program_.reach(move.access.function).globals) {
    const Global& global = program_.global(id);
    const TypeRef type{&program_.unit(id.unit), global.type};
    if (global.isConstant || global.scope != GlobalScope::Program || !isNumber(type) ||
        !literals_.canName(global.name) || !literals_.canWrite(type) || move.globals.size() == kMostGlobals)
      continue;
    move.globals.push_back({{By::Literal, global.name, type, type, &context_.layouts.of(type)},
                            static_cast<std::byte*>(context_.loader.address(id))});
  }
}

bool Repertoire::prepare(MoveId id) {
  Move& move = moves_[indexOf(id)];
  if (move.shape || !move.whyNot.empty()) return move.shape != nullptr;
  try {
    if (move.kind == Kind::Call) {
      move.callable = &casting_.describe(move.access, move.isSubject);
      move.supplies = move.callable->supplies;
      if (move.callable->made) casting_.complete(*move.callable->made);
      if (move.isSubject) addGlobals(move);
    }
  } catch (const Unsupported& reason) {
    move.whyNot = reason.what();
    return false;
  }
  if (move.gives) casting_.complete(*move.gives);
  RecordShape record;
  for (const Supply& supply : move.supplies) {
    if (supply.ofClass) casting_.complete(*supply.ofClass);
    record.members.push_back({supply.name, shapeOf(supply, move.isSubject)});
  }
  for (const auto& [supply, address] : move.globals)
    record.members.push_back({supply.name, &supply.layout->shape});
  move.shape = context_.keep(std::move(record));
  return true;
}

bool Repertoire::prepare(const Script& script) {
  return std::ranges::all_of(script, [&](const Act& act) { return prepare(act.move); });
}

Shape Repertoire::shapeOf(const Script& script) const {
  RecordShape record;
  for (const Act& act : script) record.members.push_back({"", (*this)[act.move].shape});
  return {std::move(record)};
}

}  // namespace saber::profiler
