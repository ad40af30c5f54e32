#include "profiler/scenarios/performance.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "profiler/layout/type_layout.h"

namespace saber::profiler {
namespace {

using By = Supply::By;
using Holds = Handle::Holds;

constexpr std::int64_t kFuel = 200'000;
// Besides the fuel, in the same units.
constexpr std::int64_t kWorkPerScript = 100;
constexpr std::int64_t kWorkPerCall = 200;
constexpr std::int64_t kWorkPerValue = 4;

// After the first parameter or field that is given the act's object, or else after its class.
std::string nameFor(const Repertoire& repertoire, const Script& script, std::size_t act) {
  const Move& move = repertoire[script[act].move];
  for (const Act& later : std::span(script).subspan(act)) {
    for (std::size_t i = 0; i < later.links.size(); ++i) {
      const std::string& name = repertoire[later.move].supplies[i].name;
      if (later.links[i] == act && name.size() > 2) return name;
    }
  }
  return move.gives ? move.gives->type->name : "";
}

}  // namespace

Performance::Performance(Stage& stage, const Script& script, Staging staging)
    : takes(script.size()), stage_(stage), literals_(stage.literals), staging_(std::move(staging)) {
  guards::begin({kFuel, staging_.variant});
  stage.work += kWorkPerScript;
  for (std::size_t i = 0; i < script.size() && outcome.ending == guards::Ending::Returned; ++i) {
    const bool isLast = i + 1 == script.size();
    observer_ = isLast ? staging_.observer : nullptr;
    stage.work += kWorkPerValue * static_cast<std::int64_t>(weight(script[i].values));
    givesForLater_ = staging_.writes && std::ranges::any_of(script, [&](const Act& act) {
                       return std::ranges::count(act.links, i) > 0;
                     });
    // What is left may still point to an object that an earlier act has freed.
    if (isLast)
      takesLiberties |= !std::ranges::all_of(objects_, [&](const Object& object) { return isAlive(object); });
    Take& take = takes[i];
    take.ran = play(script[i], staging_.writes ? nameFor(stage.repertoire, script, i) : "", isLast);
    take.completed = take.ran && outcome.completed();
    take.gave = given_.back() != nullptr;
  }
  observer_ = nullptr;
}

bool Performance::isWhole() const {
  return std::ranges::all_of(takes, &Take::completed);
}

bool Performance::runs(FunctionRef<void()> code) {
  guards::forgetBranches();
  outcome = guards::run(code, observer_);
  stage_.work += kWorkPerCall + guards::fuelUsed() * (observer_ ? 4 : 1);
  if (given_.size() <= takes.size() && !takes[given_.size() - 1].ran) {
    for (const abi::BranchCounter* counter : guards::branchesHit())
      takes[given_.size() - 1].branches.push_back({counter->id, counter->hits});
  }
  return outcome.ending == guards::Ending::Returned;
}

bool Performance::isAlive(const Object& object) const {
  const std::size_t size = std::max<std::size_t>(object.cast ? object.cast->type->size : 0, 1);
  return object.wasOnHeap ? guards::blockAround(object.at).data() != nullptr
                          : guards::readableBytes(object.at, size) == size;
}

Performance::Object* Performance::linked(std::size_t link) const {
  Object* object = link < given_.size() ? given_[link] : nullptr;
  return object && isAlive(*object) ? object : nullptr;
}

bool Performance::play(const Act& act, const std::string& name, bool isLast) {
  const Move& move = stage_.repertoire[act.move];
  given_.push_back(nullptr);
  switch (move.kind) {
    case Move::Kind::Call:
      return call(move, act, name, isLast);
    case Move::Kind::Declare:
      return declare(*move.gives, name);
    case Move::Kind::Set:
      return set(move, act);
    case Move::Kind::Release:
      return linked(act.links[0]) && release(*linked(act.links[0]), isLast);
  }
  return false;
}

Performance::Object& Performance::keep(Object object, const std::string& name) {
  object.number = objects_.size();
  object.act = given_.size() - 1;
  object.wasOnHeap = guards::blockAround(object.at).data() == object.at;
  object.handle = {name,
                   staging_.hindsight.givenAway.contains(object.number) ? Holds::Pointer : object.holds};
  return objects_.emplace_back(std::move(object));
}

bool Performance::declare(const Class& cast, const std::string& name) {
  std::byte* at = allocateVariable(cast.type->size);
  const layout::Layout& layout = stage_.context.layouts.of(cast.type);
  // A library's containers are not all zeros when they are empty.
  const bool hasContainers = std::ranges::any_of(cast.type->fields, [&](const Field& field) {
    return cast.type.sibling(field.type)->name.starts_with("std::");
  });
  if (!at || (hasContainers && !layout.build(simplestValue(layout.shape), at, arena()))) return false;
  given_.back() = &keep({Holds::Object, &cast, at}, freshName(name));
  takesLiberties |= std::ranges::any_of(cast.type->fields, &Field::isPublic);
  if (staging_.writes)
    write(fmt::format("{} {}{{}};", literals_.spell(cast.type), given_.back()->handle.name));
  return true;
}

bool Performance::set(const Move& move, const Act& act) {
  const Object* object = linked(act.links[0]);
  const Supply& supply = move.supplies[1];
  if (!object || object->isConst || object->cast != move.supplies[0].ofClass) return false;
  std::byte* field = object->at + move.offset;
  std::string text = "nullptr";
  if (supply.by == By::Literal) {
    std::fill_n(field, supply.type->size, std::byte{});
    if (!supply.layout->build(act.values.items[1], field, arena())) return false;
    if (staging_.writes) text = literals_.loose(supply.type, act.values.items[1]);
  } else {
    const Object* other = linked(act.links[1]);
    const auto offset = other ? other->cast->offsetOf(*supply.ofClass) : std::nullopt;
    if (act.links[1] != kNoAct && (!offset || (other->isConst && supply.isWritable()))) return false;
    const std::byte* at = offset ? other->at + *offset : nullptr;
    std::memcpy(field, &at, sizeof at);
    if (other && staging_.writes) text = other->handle.pointer();
    linksLocals_ |= other != nullptr;
  }
  takesLiberties = true;
  if (staging_.writes) write(fmt::format("{} = {};", object->handle.member(supply.name), text));
  return true;
}

void Performance::setGlobals(const Move& move, const Act& act) {
  for (std::size_t i = 0; i < move.globals.size(); ++i) {
    const auto& [supply, address] = move.globals[i];
    const Value& value = act.values.items[move.supplies.size() + i];
    supply.layout->build(value, address, arena());
    if (!staging_.writes) continue;
    literals_.namesUsed.insert(supply.name);
    const std::string saved = freshName("saved_" + supply.name.substr(supply.name.rfind(':') + 1));
    write(fmt::format("const auto {} = {};", saved, supply.name));
    write(fmt::format("{} = {};", supply.name, literals_.loose(supply.type, value)));
    restorations_.insert(restorations_.begin(), fmt::format("{} = {};", supply.name, saved));
  }
}

Performance::Object* Performance::keepResult(const Callable& callable, std::byte* result,
                                             const std::string& name) {
  const TypeRef type = callable.result;
  Object object{Holds::Object, callable.made, result, &callable, type->targetIsConst};
  if (callable.function->kind != FunctionKind::Constructor &&
      (isIndirect(type) || (callable.made && type->name != callable.made->type->name))) {
    object.holds = type->kind == TypeKind::Pointer     ? Holds::Pointer
                   : type->kind == TypeKind::Reference ? Holds::Reference
                                                       : Holds::SmartPointer;
    object.at = layout::loadPointer(result);
  }
  if (!object.at || (!object.cast && object.holds != Holds::Pointer)) return nullptr;
  Object& kept = keep(std::move(object), name);
  if (staging_.hindsight.owned.contains(kept.number)) kept.handle.holds = Holds::SmartPointer;
  return &kept;
}

std::vector<const Performance::Object*> Performance::keepReceived(const Arguments& arguments) {
  std::vector<const Object*> received;
  for (const Watched& buffer : arguments.buffers) {
    if (!buffer.supply || buffer.supply->by != By::Receiver || !layout::loadPointer(buffer.at)) continue;
    Object& object = keep(
        {Holds::Pointer, buffer.supply->ofClass, layout::loadPointer(buffer.at), arguments.move.callable},
        buffer.name);
    if (object.cast && object.cast == arguments.move.gives) given_.back() = &object;
    received.push_back(&object);
  }
  return received;
}

bool Performance::call(const Move& move, const Act& act, const std::string& wantedName, bool isLast) {
  const Callable& callable = *move.callable;
  const bool constructs = callable.function->kind == FunctionKind::Constructor;
  if (constructs && !callable.made) return false;
  Arguments arguments{move, wantedName, callable.thunk};
  if (!supplyAll(act, arguments)) return false;
  setGlobals(move, act);
  const TypeRef type = constructs ? callable.made->type : callable.result;
  std::byte* result = guards::allocate(type->size + (constructs ? 0 : 16), std::max(type->alignment, 16U));
  if (!result) return false;
  // So that a member which is never initialised changes with the variant.
  std::memset(result, static_cast<std::uint8_t>(__saber_fill), type->size);
  if (constructs) arguments.frame.pass(0, result);
  arguments.frame.result = result;

  const std::vector<Check> before = staging_.writes && isLast ? look(arguments) : std::vector<Check>();
  const std::size_t printedBefore = guards::printed().size();
  const bool returned = runs([&] { arguments.thunk(arguments.frame.arguments.data(), result); });
  const bool hasResult = returned && type->kind != TypeKind::Void;
  const bool returnsItsObject = callable.made && callable.made == move.gives;
  const std::string name = !hasResult              ? ""
                           : isLast && !constructs ? freshName("result")
                           : returnsItsObject      ? freshName(wantedName)
                           : callable.made         ? freshName(callable.made->type->name)
                                                   : freshName("outcome");
  Object* made = hasResult ? keepResult(callable, result, name) : nullptr;
  if (returnsItsObject) given_.back() = made;
  const std::vector<const Object*> received =
      returned ? keepReceived(arguments) : std::vector<const Object*>();
  if (!staging_.writes) return true;

  writeCall(arguments, made, name);
  if (isLast && outcome.completed() && !freedAVariable()) {
    checkLastCall(arguments, made, before, std::string(guards::printed().substr(printedBefore)));
  } else if (made && !constructs && !(returnsItsObject && givesForLater_)) {
    checkStatus(*made);
  }
  for (const Object* object : received) {
    if (staging_.hindsight.owned.contains(object->number))
      write(fmt::format("const std::unique_ptr<{}> {}({});", literals_.spell(object->cast->type),
                        freshName(object->handle.name + "_owner"), object->handle.name));
  }
  return true;
}

}  // namespace saber::profiler
