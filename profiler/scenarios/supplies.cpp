// How a Performance makes each kind of argument.
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "profiler/scenarios/performance.h"

namespace saber::profiler {
namespace {

using By = Supply::By;

constexpr std::size_t kRoomBytes = 1024;
constexpr std::size_t kTextRoom = 64;  // a string that may be written has at least half of this to grow

// Serves for any parameters, and for any result that is a whole number.
std::uint64_t doNothing() {
  return 0;
}

std::size_t argumentOf(const Callable& callable, std::size_t supply) {
  return supply + (callable.function->kind == FunctionKind::Constructor);
}

std::string nullFor(const Callable& callable, const Supply& supply, Literals& literals) {
  const bool canName = supply.target->kind < TypeKind::Enum || literals.canName(supply.target->name) ||
                       literals.canWrite(supply.target);
  return callable.isOverloaded && canName
             ? fmt::format("static_cast<{}>(nullptr)", literals.spell(supply.type))
             : "nullptr";
}

}  // namespace

std::byte* Performance::allocateVariable(std::size_t size) {
  std::byte* at = guards::allocate(size);
  variables_.push_back(at);
  return at;
}

bool Performance::supplyObject(std::size_t index, Object& object, Arguments& arguments) {
  const Callable& callable = *arguments.move.callable;
  const Supply& supply = callable.supplies[index];
  const bool isReceiver =
      index == 0 && callable.function->takesObject() && callable.function->kind != FunctionKind::Constructor;
  const bool isWritten = isReceiver ? !callable.function->isConst : supply.isWritable();
  const auto offset = object.cast->offsetOf(*supply.ofClass);
  if (!offset || (object.isConst && isWritten)) return false;
  std::byte* at = object.at + *offset;
  if (isReceiver) arguments.thunk = callable.thunkFor(at);
  if (!arguments.thunk) return false;
  object.isChanged |= isWritten;

  const std::size_t argument = argumentOf(callable, index);
  if (isReceiver || supply.type->kind != TypeKind::Record) {
    arguments.frame.pass(argument, at);
  } else {
    arguments.frame.arguments[argument] = at;
  }
  if (isWritten || isReceiver) arguments.buffers[index] = {&supply, {}, at, 0, &object};
  if (!staging_.writes || isReceiver) return true;
  const Handle& handle = object.handle;
  arguments.texts[index] = supply.isPointer()                  ? handle.pointer()
                           : supply.type->name.ends_with("&&") ? fmt::format("std::move({})", handle.object())
                                                               : handle.object();
  return true;
}

bool Performance::supplyValue(std::size_t index, const Value& value, Arguments& arguments) {
  const Callable& callable = *arguments.move.callable;
  const Supply& supply = callable.supplies[index];
  const bool isByValue = !isIndirect(supply.type);
  const bool isReceiver = supply.by == By::Receiver;
  // A thunk may copy an argument in whole registers.
  std::byte* at = allocateVariable(isByValue ? supply.target->size + 16 : supply.target->size);
  if (!at || (!isReceiver && !supply.layout->build(value, at, arena()))) return false;
  isByValue ? void(arguments.frame.arguments[argumentOf(callable, index)] = at)
            : arguments.frame.pass(argumentOf(callable, index), at);

  // What makes an object may keep the reference that it is given.
  const bool outlivesCall = !isByValue && !supply.type->name.ends_with("&&") && !isNumber(supply.target) &&
                            ((callable.made && (callable.function->kind != FunctionKind::Method ||
                                                literals_.canWrite(callable.made->type))) ||
                             isIndirect(callable.result));
  std::string text;
  if (supply.by == By::Literal && !outlivesCall) {
    if (staging_.writes)
      text = callable.isOverloaded ? literals_.exact(supply.target, value)
                                   : literals_.loose(supply.target, value);
  } else {
    const bool isGiven = isReceiver && supply.ofClass && supply.ofClass == arguments.move.gives;
    const std::string name = writeVariable(supply, isGiven ? arguments.wantedName : supply.name, value);
    if (supply.isWritable()) arguments.buffers[index] = {&supply, name, at};
    text = supply.isPointer() ? "&" + name : name;
  }
  arguments.texts[index] = std::move(text);
  return true;
}

bool Performance::supplyBuffer(std::size_t index, const Value& value, Arguments& arguments) {
  const Callable& callable = *arguments.move.callable;
  const Supply& supply = callable.supplies[index];
  const std::size_t count = value.items.size();
  std::size_t capacity = count;
  if (supply.by == By::Room) capacity = std::max<std::size_t>(kRoomBytes / supply.layout->size, kTextRoom);
  if (supply.by == By::Text)
    capacity = supply.isWritable() ? (count + kTextRoom * 3 / 2) / kTextRoom * kTextRoom : count + 1;
  std::byte* at = allocateVariable(capacity * supply.layout->size);
  if (!at || !supply.layout->buildMany(value.items, at, arena())) return false;
  arguments.frame.pass(argumentOf(callable, index), at);
  Watched& buffer = arguments.buffers[index] = {&supply, {}, at, capacity};
  if (!staging_.writes) return true;

  const auto endsHere = [&](const Supply& other) {
    return other.by == By::Length && other.buffer == index && other.isPointer();
  };
  const bool isText = supply.target->name == "char" || (supply.layout->size == 1 && supply.by == By::Text);
  if (supply.target->name == "char" && !supply.isWritable() &&
      std::ranges::none_of(callable.supplies, endsHere)) {
    arguments.texts[index] = stringLiteral(value.asText());
    return true;
  }
  arguments.texts[index] = buffer.name = freshName(supply.name);
  // C++ has no empty arrays, and a string literal brings its terminator.
  const bool isSized = supply.by != By::Array ? supply.isWritable() || !isText : count == 0;
  write(fmt::format("{}{} {}[{}] = {};", supply.isWritable() || isCString(supply.target) ? "" : "const ",
                    supply.target->kind == TypeKind::Void ? "unsigned char" : literals_.spell(supply.target),
                    buffer.name, isSized ? std::to_string(std::max<std::size_t>(capacity, 1)) : "",
                    isText ? stringLiteral(value.asText()) : literals_.items(supply.target, value)));
  return true;
}

bool Performance::supplyStream(std::size_t index, const Value& value, Arguments& arguments) {
  const Callable& callable = *arguments.move.callable;
  const Supply& supply = callable.supplies[index];
  const bool reads = supply.target->templateName == "std::basic_istream";
  const std::string text = value.asText();
  std::byte* at = allocateVariable(sizeof(std::istringstream) + sizeof(std::ostringstream));
  // Under the guards, so that its buffer comes from the arena.
  if (!at || !guards::run([&] {
                reads ? void(new (at) std::istringstream(text)) : void(new (at) std::ostringstream);
              }).completed())
    return false;
  arguments.frame.pass(argumentOf(callable, index), at);
  const std::string name = freshName(supply.name);
  if (!reads) arguments.buffers[index] = {&supply, name, at};
  const bool hasZero = text.find('\0') != std::string::npos;
  write(!reads ? fmt::format("std::ostringstream {};", name)
               : fmt::format("std::istringstream {}({});", name,
                             hasZero ? fmt::format("std::string({}, {})", stringLiteral(text), text.size())
                                     : stringLiteral(text)));
  arguments.texts[index] = supply.isPointer() ? "&" + name : name;
  return true;
}

void Performance::supplyLength(std::size_t index, const Value& given, Arguments& arguments) {
  const Callable& callable = *arguments.move.callable;
  const Supply& supply = callable.supplies[index];
  const Watched& buffer = arguments.buffers[supply.buffer];
  if (supply.isPointer()) {
    arguments.frame.pass(argumentOf(callable, index), buffer.at + buffer.count * supply.layout->size);
    arguments.texts[index] = buffer.at ? fmt::format("{} + {}", buffer.name, buffer.count) : "nullptr";
    return;
  }
  const bool isGiven = given.isWhole() && (!buffer.at || given.asWide() < 0);
  takesLiberties |= isGiven;
  arguments.frame.pass(argumentOf(callable, index), isGiven ? given.bits : buffer.count);
  if (staging_.writes)
    arguments.texts[index] = isGiven ? literals_.loose(supply.target, given) : std::to_string(buffer.count);
}

bool Performance::isLibertyToPass(const Object& object, std::size_t index, const Act& act,
                                  const Move& move) const {
  const auto isObject = [](std::size_t link) { return link != kNoAct; };
  const bool isTwice = std::ranges::count(act.links, act.links[index]) > 1;
  // Who owns an object once it has been passed on is not known.
  const bool mayBeKept =
      (index > 0 && !move.isSubject) || move.callable->function->kind == FunctionKind::Constructor;
  // One that came from another may be a part of that, and may not outlast a change to it.
  const bool mayBeAPart = object.holds != Handle::Holds::Object &&
                          std::ranges::count(object.maker->supplies, By::Object, &Supply::by) > 0;
  const bool isFreshAndAlone =
      object.act + 2 == given_.size() && std::ranges::count_if(act.links, isObject) == 1;
  return isTwice || mayBeKept || (mayBeAPart && !isFreshAndAlone);
}

bool Performance::supplyAll(const Act& act, Arguments& arguments) {
  const Callable& callable = *arguments.move.callable;
  const std::size_t count = callable.supplies.size();
  arguments.texts.resize(count);
  arguments.buffers.resize(count);
  for (std::size_t index = 0; index < count; ++index) {
    const Supply& supply = callable.supplies[index];
    const Value* value = &act.values.items[index];
    if (supply.by == By::Length) continue;
    const bool isWrapped =
        arguments.move.isSubject && supply.isPointer() && supply.by != By::Object && supply.by != By::Stream;
    if (supply.by == By::Null || (isWrapped && value->isNothing()) ||
        (supply.by == By::Object && supply.isPointer() && act.links[index] == kNoAct)) {
      takesLiberties = true;
      arguments.frame.pass(argumentOf(callable, index), std::uint64_t{0});
      if (staging_.writes) arguments.texts[index] = nullFor(callable, supply, literals_);
      continue;
    }
    if (isWrapped) value = &value->items.at(0);
    takesLiberties |= supply.isGuessed;
    if (supply.by == By::Callback) {
      arguments.frame.pass(argumentOf(callable, index), reinterpret_cast<std::uint64_t>(&doNothing));
      const TypeRef result = supply.target.target();
      arguments.texts[index] =
          result->kind == TypeKind::Void
              ? "[](auto...) {}"
              : fmt::format("[](auto...) -> {} {{ return {{}}; }}", literals_.spell(result));
      continue;
    }
    Object* object = linked(act.links[index]);
    takesLiberties |= object && isLibertyToPass(*object, index, act, arguments.move);
    const bool isMade = supply.by == By::Object   ? object && supplyObject(index, *object, arguments)
                        : supply.by == By::Stream ? supplyStream(index, *value, arguments)
                        : supply.by >= By::Text && supply.by <= By::Room
                            ? supplyBuffer(index, *value, arguments)
                            : supplyValue(index, *value, arguments);
    if (!isMade) return false;
  }
  for (std::size_t index = 0; index < count; ++index) {
    if (callable.supplies[index].by == By::Length) supplyLength(index, act.values.items[index], arguments);
  }
  return true;
}

}  // namespace saber::profiler
