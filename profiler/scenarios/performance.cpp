#include "profiler/scenarios/performance.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "core/text.h"

namespace saber::profiler {
namespace {

using By = Supply::By;
using Holds = Handle::Holds;

constexpr std::int64_t kFuel = 200'000;
constexpr std::int64_t kWorkPerCall = 200;  // besides its fuel, in the same units
constexpr std::size_t kMostChecks = 6;      // of the result, and of all that the call changed
constexpr std::size_t kLongestText = 400;

std::byte* pointerAt(const void* at) {
  return *static_cast<std::byte* const*>(at);
}

std::vector<BranchHits> takeBranches() {
  std::vector<BranchHits> taken;
  for (const abi::BranchCounter* counter : guards::branchesHit())
    taken.push_back({counter->id, counter->hits});
  guards::forgetBranches();
  return taken;
}

}  // namespace

Performance::Performance(Context& context, Literals& literals, Staging staging)
    : context_(context), literals_(literals), staging_(std::move(staging)) {
  guards::begin({kFuel, staging_.variant});
}

bool Performance::runs(FunctionRef<void()> code) {
  outcome = guards::run(code, staging_.observer);
  work += kWorkPerCall + guards::fuelUsed();
  return outcome.ending == guards::Ending::Returned;
}

bool Performance::isAlive(const Object& object) const {
  const std::size_t size = std::max<std::size_t>(object.cast ? object.cast->type->size : 0, 1);
  return object.wasOnHeap ? guards::blockAround(object.at).data() != nullptr
                          : guards::readableBytes(object.at, size) == size;
}

std::string Performance::callText(const Callable& callable, const Arguments& arguments) const {
  const Function& function = *callable.function;
  const bool hasReceiver = function.kind == FunctionKind::Method;
  const std::string list = join(std::span(arguments.texts).subspan(hasReceiver), ", ");
  if (function.kind == FunctionKind::Constructor) return list.empty() ? "" : "(" + list + ")";
  return fmt::format(
      "{}({})", hasReceiver ? arguments.texts[0] + std::string(memberName(function)) : function.name, list);
}

Performance::Object* Performance::keepResult(const Callable& callable, std::byte* result,
                                             const std::string& name) {
  const TypeRef type = callable.result;
  Object object{{name}, callable.made, result, &callable, type->targetIsConst};
  if (type->kind == TypeKind::Pointer || type->kind == TypeKind::Reference ||
      (callable.made && type->name != callable.made->type->name)) {
    object.handle.holds = type->kind == TypeKind::Pointer     ? Holds::Pointer
                          : type->kind == TypeKind::Reference ? Holds::Reference
                                                              : Holds::SmartPointer;
    object.at = pointerAt(result);
    object.wasOnHeap = object.at && guards::blockAround(object.at).data() == object.at;
  }
  return object.at && (object.cast || object.handle.holds == Holds::Pointer)
             ? &objects_.emplace_back(std::move(object))
             : nullptr;
}

bool Performance::call(const Callable& callable, Arguments& arguments, const std::string& wantedName,
                       Object*& made) {
  const bool constructs = callable.function->kind == FunctionKind::Constructor;
  if (constructs && !callable.made) return false;
  const bool hasResult = constructs || callable.result->kind != TypeKind::Void;
  std::byte* result = guards::allocate(constructs ? callable.made->type->size : callable.result->size + 16,
                                       constructs ? callable.made->type->alignment : 16);
  if (!result) return false;
  // So that a member which is never initialised changes with the variant.
  std::memset(result, static_cast<std::uint8_t>(__saber_fill),
              (constructs ? callable.made->type : callable.result)->size);
  if (constructs) arguments.frame.pass(0, result);
  arguments.frame.result = result;
  if (arguments.isLast) earlierBranches = takeBranches();
  const bool returned = runs([&] { callable.thunk(arguments.frame.arguments.data(), result); });
  if (arguments.isLast) branches = takeBranches();

  const std::string name = hasResult ? freshName(wantedName) : "";
  const bool isGivenAway = constructs && staging_.hindsight.givenAway.contains(objects_.size());
  if (returned && hasResult) {
    made = constructs
               ? &objects_.emplace_back(Object{
                     {name, isGivenAway ? Holds::Pointer : Holds::Object}, callable.made, result, &callable})
               : keepResult(callable, result, name);
  }
  for (const Watched& buffer : arguments.buffers) {
    if (!buffer.supply || buffer.supply->by != By::Receiver || !pointerAt(buffer.at)) continue;
    std::byte* given = pointerAt(buffer.at);
    objects_.push_back({{buffer.name, Holds::Pointer},
                        buffer.supply->ofClass,
                        given,
                        &callable,
                        false,
                        false,
                        guards::blockAround(given).data() == given});
  }
  if (!staging_.writes) return returned;

  functions.insert(callable.id);
  const std::string text = callText(callable, arguments);
  if (constructs) {
    const std::string type = literals_.spell(callable.made->type);
    write(!returned     ? fmt::format("(void){}{};", type, text.empty() ? "()" : text)
          : isGivenAway ? fmt::format("auto* {} = new {}{};", name, type, text)
                        : fmt::format("{} {}{};", type, name, text));
  } else if (hasResult && returned) {
    const TypeKind kind = callable.result->kind;
    const bool isNamed = kind == TypeKind::Pointer && (isNumber(callable.result.target()) || callable.made) &&
                         callable.result.target()->kind != TypeKind::Enum;
    const std::string declared = fmt::format("{} {} = ",
                                             isNamed                       ? literals_.spell(callable.result)
                                             : kind == TypeKind::Pointer   ? "auto*"
                                             : kind == TypeKind::Reference ? "auto&"
                                             : callable.made               ? "auto"
                                                                           : "const auto",
                                             name);
    statements.push_back({declared + text + ";", name, declared.size()});
  } else {
    write(text + ";");
  }
  return returned;
}

Performance::Object* Performance::start(const Class& cast, const Value& value, const std::string& name) {
  if (value.bits == Class::kEarlier) {
    std::vector<Object*> earlier;
    for (Object& object : objects_) {
      if (object.cast && offsetOfBase(context_.program, object.cast->type, cast.type->name))
        earlier.push_back(&object);
    }
    takesLiberties = true;
    return earlier.empty() ? nullptr : earlier[value.items.at(0).bits % earlier.size()];
  }
  if (value.bits == Class::kZeroed) {
    std::byte* at = allocateVariable(cast.type->size);
    const layout::Layout& layout = context_.layouts.of(cast.type);
    // A library's containers are not all zeros when they are empty.
    const bool hasContainers = std::ranges::any_of(cast.type->fields, [&](const Field& field) {
      return cast.type.sibling(field.type)->name.starts_with("std::");
    });
    if (!at || (hasContainers && !layout.build(simplestValue(layout.shape), at, arena()))) return nullptr;
    Object& object = objects_.emplace_back(Object{{freshName(name)}, &cast, at});
    takesLiberties |= std::ranges::any_of(cast.type->fields, &Field::isPublic);
    if (staging_.writes) write(fmt::format("{} {}{{}};", literals_.spell(cast.type), object.handle.name));
    return &object;
  }
  const Callable& maker = *cast.operations.at(value.bits);
  Arguments arguments;
  Object* made = nullptr;
  const bool returnsIt = maker.made && offsetOfBase(context_.program, maker.made->type, cast.type->name);
  if (!supplyAll(maker, value.items, nullptr, arguments)) return nullptr;
  const std::size_t known = objects_.size();
  if (!call(maker, arguments, returnsIt ? name : "outcome", made)) return nullptr;
  if (returnsIt) return made;
  // It came through a `T**`.
  const auto received = std::find_if(objects_.begin() + known, objects_.end(),
                                     [&](const Object& object) { return object.cast == &cast; });
  return received == objects_.end() ? nullptr : &*received;
}

bool Performance::set(Object& object, const Setter& setter, const Value& value) {
  const Supply& supply = setter.supply;
  std::byte* field = object.at + setter.offset;
  std::string text = "nullptr";
  takesLiberties = true;
  if (supply.by == By::Literal) {
    if (object.isConst) return false;
    std::fill_n(field, supply.type->size, std::byte{});
    if (!supply.layout->build(value, field, arena())) return false;
    if (staging_.writes) text = literals_.loose(supply.type, value);
  } else {
    const Object* linked =
        value.kind == ValueKind::Calls ? make(*supply.ofClass, value, supply.name) : nullptr;
    if ((!linked && value.kind == ValueKind::Calls) || !isAlive(object) || object.isConst ||
        (linked && linked->isConst && supply.isWritable()))
      return false;
    const std::byte* at =
        linked
            ? linked->at + offsetOfBase(context_.program, linked->cast->type, supply.target->name).value_or(0)
            : nullptr;
    std::memcpy(field, &at, sizeof at);
    if (linked) text = linked->handle.pointer();
    linksLocals_ |= linked != nullptr;
  }
  if (staging_.writes) write(fmt::format("{} = {};", object.handle.member(supply.name), text));
  return true;
}

Performance::Object* Performance::make(const Class& cast, const Value& calls, const std::string& name) {
  Object* object = start(cast, calls.items.at(0), name.empty() ? cast.type->name : name);
  for (const Value& step : std::span(calls.items).subspan(1)) {
    if (!object || !isAlive(*object)) return nullptr;
    if (const auto setter = cast.setters.find(step.bits); setter != cast.setters.end()) {
      if (object->cast != &cast || !set(*object, setter->second, step.items.at(0))) return nullptr;
      continue;
    }
    const Callable& callable = *cast.operations.at(step.bits);
    Arguments arguments;
    Object* made = nullptr;
    if (!supplyAll(callable, step.items, object, arguments) ||
        !call(callable, arguments, callable.made ? callable.made->type->name : "", made))
      return nullptr;
  }
  return object && isAlive(*object) ? object : nullptr;
}

bool Performance::canMake(const Class& cast, const Value& calls) {
  return make(cast, calls, "") != nullptr;
}

std::vector<Check> Performance::look(const Entry& entry, const Arguments& arguments) {
  Checks checks(context_, literals_);
  for (const Watched& watched : arguments.buffers) {
    if (!watched.supply) continue;
    const Supply& supply = *watched.supply;
    if (watched.object) {
      if (isAlive(*watched.object))
        checks.ofObject(watched.object->handle, *watched.object->cast, watched.object->at);
    } else if (supply.by == By::Stream) {
      const std::string_view text = reinterpret_cast<const std::ostringstream*>(watched.at)->view();
      if (text.size() <= kLongestText && text.find('\0') == std::string_view::npos)
        checks.all.push_back(
            {fmt::format("EXPECT_EQ({}.str(), {});", watched.name, stringLiteral(text)), text.empty()});
    } else if (supply.by == By::Variable || supply.by == By::Receiver) {
      checks.ofValue(watched.name, supply.target, watched.at);
    } else if (supply.isWritable()) {
      checks.ofArray(watched.name, supply.target, *supply.layout, watched.at, watched.count);
    }
  }
  for (const auto& [supply, address] : entry.globals) checks.ofValue(supply.name, supply.type, address);
  return std::move(checks.all);
}

void Performance::addChecks(std::vector<Check> checks) {
  const auto guardsALaterOne = [&](std::size_t index) {
    return checks[index].statement.starts_with("ASSERT");
  };
  const bool areAllDull = std::ranges::all_of(checks, &Check::isDull);
  std::size_t added = 0;
  for (std::size_t i = 0; i < checks.size() && added < (areAllDull ? 2 : kMostChecks); ++i) {
    if (checks[i].isDull && !areAllDull && !guardsALaterOne(i)) continue;
    if (checks[i].observer) functions.insert(checks[i].observer->id);
    statements.push_back({.text = std::move(checks[i].statement), .isCheck = true});
    ++added;
  }
}

void Performance::checkOutputs(const Entry& entry, const Arguments& arguments, Object* made,
                               const std::vector<Check>& before) {
  const Callable& callable = *entry.callable;
  const std::size_t first = statements.size();
  Checks result(context_, literals_);
  const std::string name = made ? made->handle.name : statements.back().variable;
  const auto* at = static_cast<const std::byte*>(arguments.frame.result);
  const auto same =
      std::ranges::find_if(objects_, [&](const Object& other) { return made && other.at == made->at; });
  if (made && &*same != made && made->cast && same->cast == made->cast && made->handle.isPointer()) {
    result.all.push_back({fmt::format("EXPECT_EQ({}, {});", made->handle.pointer(), same->handle.pointer())});
  } else if (made && made->cast) {
    if (made->handle.isPointer()) result.all.push_back({fmt::format("ASSERT_NE({}, nullptr);", name)});
    result.ofObject(made->handle, *made->cast, made->at);
  } else if (!name.empty()) {
    const bool isReference = callable.result->kind == TypeKind::Reference;
    result.ofValue(name, isReference ? callable.result.target() : callable.result,
                   isReference ? pointerAt(at) : at, isReference);
  }
  addChecks(std::move(result.all));

  const std::vector<Check> after = look(entry, arguments);
  std::vector<Check> changed;
  for (Check check : after) {
    check.isDull = false;
    if (std::ranges::count(before, check.statement, &Check::statement) == 0)
      changed.push_back(std::move(check));
  }
  addChecks(std::move(changed));
  // That it changed nothing is worth saying only if there is nothing else.
  if (statements.size() == first) addChecks(after);
}

bool Performance::perform(const Entry& entry, const Value& input) {
  const Callable& callable = *entry.callable;
  Arguments arguments;
  arguments.isLast = true;
  if (!supplyAll(callable, input.items, nullptr, arguments)) return false;
  for (std::size_t i = 0; i < entry.globals.size(); ++i) {
    const auto& [supply, address] = entry.globals[i];
    const Value& value = input.items[callable.supplies.size() + i];
    supply.layout->build(value, address, arena());
    if (!staging_.writes) continue;
    literals_.namesUsed.insert(supply.name);
    const std::string saved = freshName("saved_" + supply.name.substr(supply.name.rfind(':') + 1));
    write(fmt::format("const auto {} = {};", saved, supply.name));
    write(fmt::format("{} = {};", supply.name, literals_.loose(supply.type, value)));
    restorations_.push_back(fmt::format("{} = {};", supply.name, saved));
  }
  const std::vector<Check> before = staging_.writes ? look(entry, arguments) : std::vector<Check>();
  if (callable.function->kind == FunctionKind::Destructor) {
    // The end of the test calls it, so the call's place is taken by what the object is like until then.
    addChecks(before);
    earlierBranches = takeBranches();
    if (!staging_.writes) {
      runs([&] { callable.thunk(arguments.frame.arguments.data(), nullptr); });
      branches = takeBranches();
    }
    return true;
  }

  const std::size_t printedBefore = guards::printed().size();
  Object* made = nullptr;
  const bool returned =
      call(callable, arguments,
           callable.function->kind == FunctionKind::Constructor && callable.made ? callable.made->type->name
                                                                                 : "result",
           made);
  freesAVariable = std::ranges::any_of(
      variables_, [](const std::byte* at) { return guards::blockAround(at).data() == nullptr; });
  if (!staging_.writes || !outcome.completed() || freesAVariable) return true;

  const std::size_t last = statements.size() - 1;
  const std::string printed(guards::printed().substr(printedBefore));
  const auto wrap = [&](std::string_view macro, const std::string& more) {
    const std::string& text = statements[last].text;
    statements[last] = {
        .text = fmt::format(
            "{}({}{});", macro,
            text.substr(statements[last].callStart, text.size() - statements[last].callStart - 1), more),
        .isCheck = true};
  };
  if (!returned) {
    const std::string type = guards::describe(outcome).substr(std::string_view("throws ").size());
    const bool isNamed =
        literals_.canName(type) || (type.starts_with("std::") && type.find_first_of("<_", 5) != 5 &&
                                    type.find('<') == std::string::npos);
    if (literals_.canName(type)) literals_.namesUsed.insert(type);
    wrap(isNamed ? "EXPECT_THROW" : "EXPECT_ANY_THROW", isNamed ? ", " + type : "");
    return true;
  }
  checkOutputs(entry, arguments, made, before);
  if (!printed.empty() && printed.size() <= kLongestText && printed.find('\0') == std::string::npos) {
    statements.insert(statements.begin() + last + 1,
                      {.text = fmt::format("EXPECT_EQ(testing::internal::GetCapturedStdout(), {});",
                                           stringLiteral(printed))});
    statements.insert(statements.begin() + last, {"testing::internal::CaptureStdout();"});
  } else if (statements.size() == last + 1 && !made) {
    wrap("EXPECT_NO_THROW", "");
  }
  return true;
}

bool Performance::destruct(const Object& object) {
  for (const Callable* destructor : object.cast->destructors) {
    const bool isOwn = destructor->supplies[0].target->name == object.cast->type->name;
    if (!isOwn && !dispatchesTo(object.at, destructor->address)) continue;
    void* self = object.at;
    void* argument = static_cast<void*>(&self);
    return runs([&] { destructor->thunk(&argument, nullptr); });
  }
  return true;
}

bool Performance::freeResults() {
  const std::size_t count = objects_.size();
  const std::size_t order = staging_.hindsight.order;
  for (std::size_t turn = 0; turn < count; ++turn) {
    const std::size_t index = ((order % 2 == 0 ? turn : count - 1 - turn) + order / 2) % count;
    const Object& object = objects_[index];
    const auto isHere = [&](const Object& other) {
      return other.at == object.at && other.handle.holds != Holds::Pointer;
    };
    const auto keeps = [&](const void* global) { return global && pointerAt(global) == object.at; };
    const bool isOwned =
        object.handle.holds == Holds::Pointer && object.wasOnHeap && isAlive(object) &&
        !staging_.hindsight.borrowed.contains(index) && std::ranges::count(variables_, object.at) == 0 &&
        std::ranges::none_of(objects_, isHere) && std::ranges::none_of(object.maker->keepers, keeps) &&
        (object.cast || !object.isConst);
    const bool isInitialised = object.cast && !object.maker && object.isChanged && !linksLocals_;
    if (const Callable* destroyer = object.cast ? object.cast->destroyer : nullptr;
        destroyer && !object.isConst && (isOwned || isInitialised)) {
      void* self = object.at;
      void* argument = static_cast<void*>(&self);
      if (!runs([&] { destroyer->thunk(&argument, nullptr); })) return false;
      functions.insert(destroyer->id);
      write(
          fmt::format("{}({});", destroyer->function->name,
                      destroyer->supplies[0].isPointer() ? object.handle.pointer() : object.handle.object()));
    }
    if (!isOwned || !isAlive(object)) continue;
    const bool isDeleted = object.cast ? !object.cast->isC : !object.maker->usesMalloc;
    if (object.cast && (!object.cast->canBeDestroyed || !destruct(object))) return false;
    if (!runs([&] { std::free(object.at); })) return false;
    write(fmt::format(fmt::runtime(!isDeleted    ? "std::free({});"
                                   : object.cast ? "delete {};"
                                                 : "delete[] {};"),
                      object.handle.name));
  }
  for (std::string& restoration : restorations_) write(std::move(restoration));
  return true;
}

bool Performance::destroyLocals() {
  for (auto object = objects_.rbegin(); object != objects_.rend(); ++object) {
    const Holds holds = object->handle.holds;
    if ((holds != Holds::Object && holds != Holds::SmartPointer) || !object->maker) continue;
    if (!isAlive(*object) || !object->cast->canBeDestroyed || !destruct(*object)) return false;
  }
  return true;
}

Hindsight Performance::hindsight() const {
  Hindsight learned;
  for (std::size_t index = 0; index < objects_.size(); ++index) {
    const Object& object = objects_[index];
    if (!isAlive(object))
      (object.handle.holds == Holds::Object ? learned.givenAway : learned.borrowed).insert(index);
  }
  return learned;
}

}  // namespace saber::profiler
