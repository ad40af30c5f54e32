// The part of SequenceRunner that builds each kind of argument.
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "profiler/sequences/sequence_runner.h"

namespace saber::profiler::sequences {
namespace {

using By = ParamPlan::By;

constexpr std::size_t kOutArrayBytes = 1024;
constexpr std::size_t kTextSlack = 64;  // a writable string has at least half of this to spare

// A callback that works for any parameters, and for any integer result.
std::uint64_t doNothing() {
  return 0;
}

std::size_t argumentOf(const Callable& callable, std::size_t param) {
  return param + (callable.function->kind == FunctionKind::Constructor);
}

std::string nullFor(const Callable& callable, const ParamPlan& param, Literals& literals) {
  const bool canName = param.target->kind < TypeKind::Enum || literals.canName(param.target->name) ||
                       literals.canWrite(param.target);
  return callable.isOverloaded && canName
             ? fmt::format("static_cast<{}>(nullptr)", literals.spell(param.type))
             : "nullptr";
}

}  // namespace

std::byte* SequenceRunner::allocateVariable(std::size_t size) {
  std::byte* at = guards::allocate(size);
  variables_.push_back(at);
  return at;
}

bool SequenceRunner::passObject(std::size_t index, Object& object, Arguments& arguments) {
  const Callable& callable = *arguments.kind.callable;
  const ParamPlan& param = callable.params[index];
  const bool isReceiver =
      index == 0 && callable.function->takesObject() && callable.function->kind != FunctionKind::Constructor;
  const bool isWritten = isReceiver ? !callable.function->isConst : param.isWritable();
  const auto offset = object.cls->offsetOf(*param.ofClass);
  if (!offset || (object.isConst && isWritten)) return false;
  std::byte* at = object.at + *offset;
  if (isReceiver) arguments.thunk = callable.thunkFor(at);
  if (!arguments.thunk) return false;
  object.isChanged |= isWritten;

  const std::size_t argument = argumentOf(callable, index);
  if (isReceiver || param.type->kind != TypeKind::Record) {
    arguments.frame.pass(argument, at);
  } else {
    arguments.frame.arguments[argument] = at;
  }
  if (isWritten || isReceiver) arguments.buffers[index] = {&param, {}, at, 0, &object};
  if (!options_.writes || isReceiver) return true;
  const Handle& handle = object.handle;
  arguments.texts[index] = param.isPointer()                  ? handle.pointer()
                           : param.type->name.ends_with("&&") ? fmt::format("std::move({})", handle.object())
                                                              : handle.object();
  return true;
}

bool SequenceRunner::passValue(std::size_t index, const Value& value, Arguments& arguments) {
  const Callable& callable = *arguments.kind.callable;
  const ParamPlan& param = callable.params[index];
  const bool isByValue = !isIndirect(param.type);
  const bool isOutPointer = param.by == By::OutPointer;
  // A thunk may copy an argument in whole registers.
  std::byte* at = allocateVariable(isByValue ? param.target->size + 16 : param.target->size);
  if (!at || (!isOutPointer && !param.layout->build(value, at, execution::arena()))) return false;
  isByValue ? void(arguments.frame.arguments[argumentOf(callable, index)] = at)
            : arguments.frame.pass(argumentOf(callable, index), at);

  // A function that makes an object may store the reference that it gets, so a temporary will not do.
  const bool outlivesCall = !isByValue && !param.type->name.ends_with("&&") && !isNumber(param.target) &&
                            ((callable.made && (callable.function->kind != FunctionKind::Method ||
                                                literals_.canWrite(callable.made->type))) ||
                             isIndirect(callable.result));
  std::string text;
  if (param.by == By::Literal && !outlivesCall) {
    if (options_.writes)
      text =
          callable.isOverloaded ? literals_.exact(param.target, value) : literals_.loose(param.target, value);
  } else {
    const bool isGiven = isOutPointer && param.ofClass && param.ofClass == arguments.kind.gives;
    const std::string name = writeVariable(param, isGiven ? arguments.wantedName : param.name, value);
    if (param.isWritable()) arguments.buffers[index] = {&param, name, at};
    text = param.isPointer() ? "&" + name : name;
  }
  arguments.texts[index] = std::move(text);
  return true;
}

bool SequenceRunner::passBuffer(std::size_t index, const Value& value, Arguments& arguments) {
  const Callable& callable = *arguments.kind.callable;
  const ParamPlan& param = callable.params[index];
  const std::size_t count = value.items.size();
  std::size_t capacity = count;
  if (param.by == By::OutArray)
    capacity = std::max<std::size_t>(kOutArrayBytes / param.layout->size, kTextSlack);
  if (param.by == By::Text)
    capacity = param.isWritable() ? (count + kTextSlack * 3 / 2) / kTextSlack * kTextSlack : count + 1;
  std::byte* at = allocateVariable(capacity * param.layout->size);
  if (!at || !param.layout->buildMany(value.items, at, execution::arena())) return false;
  arguments.frame.pass(argumentOf(callable, index), at);
  Watched& buffer = arguments.buffers[index] = {&param, {}, at, capacity};
  if (!options_.writes) return true;

  const auto endsHere = [&](const ParamPlan& other) {
    return other.by == By::Length && other.buffer == index && other.isPointer();
  };
  const bool isText = param.target->name == "char" || (param.layout->size == 1 && param.by == By::Text);
  if (param.target->name == "char" && !param.isWritable() &&
      std::ranges::none_of(callable.params, endsHere)) {
    arguments.texts[index] = stringLiteral(value.asText());
    return true;
  }
  arguments.texts[index] = buffer.name = freshName(param.name);
  // C++ has no empty arrays, and a string literal brings its terminator.
  const bool isSized = param.by != By::Array ? param.isWritable() || !isText : count == 0;
  write(fmt::format("{}{} {}[{}] = {};", param.isWritable() || isCString(param.target) ? "" : "const ",
                    param.target->kind == TypeKind::Void ? "unsigned char" : literals_.spell(param.target),
                    buffer.name, isSized ? std::to_string(std::max<std::size_t>(capacity, 1)) : "",
                    isText ? stringLiteral(value.asText()) : literals_.items(param.target, value)));
  return true;
}

bool SequenceRunner::passStream(std::size_t index, const Value& value, Arguments& arguments) {
  const Callable& callable = *arguments.kind.callable;
  const ParamPlan& param = callable.params[index];
  const bool reads = param.target->templateName == "std::basic_istream";
  const std::string text = value.asText();
  std::byte* at = allocateVariable(sizeof(std::istringstream) + sizeof(std::ostringstream));
  // Construct the stream under the guards, so that its buffer comes from the arena.
  if (!at || !guards::run([&] {
                reads ? void(new (at) std::istringstream(text)) : void(new (at) std::ostringstream);
              }).completed())
    return false;
  arguments.frame.pass(argumentOf(callable, index), at);
  const std::string name = freshName(param.name);
  if (!reads) arguments.buffers[index] = {&param, name, at};
  const bool hasZero = text.find('\0') != std::string::npos;
  write(!reads ? fmt::format("std::ostringstream {};", name)
               : fmt::format("std::istringstream {}({});", name,
                             hasZero ? fmt::format("std::string({}, {})", stringLiteral(text), text.size())
                                     : stringLiteral(text)));
  arguments.texts[index] = param.isPointer() ? "&" + name : name;
  return true;
}

void SequenceRunner::passLength(std::size_t index, const Value& given, Arguments& arguments) {
  const Callable& callable = *arguments.kind.callable;
  const ParamPlan& param = callable.params[index];
  const Watched& buffer = arguments.buffers[param.buffer];
  if (param.isPointer()) {
    arguments.frame.pass(argumentOf(callable, index), buffer.at + buffer.count * param.layout->size);
    arguments.texts[index] = buffer.at ? fmt::format("{} + {}", buffer.name, buffer.count) : "nullptr";
    return;
  }
  const bool isGiven = given.isWhole() && (!buffer.at || given.asWide() < 0);
  mayBeMisuse |= isGiven;
  arguments.frame.pass(argumentOf(callable, index), isGiven ? given.bits : buffer.count);
  if (options_.writes)
    arguments.texts[index] = isGiven ? literals_.loose(param.target, given) : std::to_string(buffer.count);
}

bool SequenceRunner::mayBeMisuseToPass(const Object& object, std::size_t index, const CallStep& step,
                                       const StepKind& kind) const {
  const auto isObject = [](std::size_t link) { return link != kNoStep; };
  const bool isTwice = std::ranges::count(step.links, step.links[index]) > 1;
  // Once an object has been passed to another, it is not known who owns it.
  const bool mayBeKept =
      (index > 0 && !kind.isEntry) || kind.callable->function->kind == FunctionKind::Constructor;
  // An object that was obtained from another may be part of it, and may not survive a change to it.
  const bool mayBeAPart = object.holds != Handle::Holds::Object &&
                          std::ranges::count(object.maker->params, By::Object, &ParamPlan::by) > 0;
  const bool isFreshAndAlone =
      object.step + 2 == given_.size() && std::ranges::count_if(step.links, isObject) == 1;
  return isTwice || mayBeKept || (mayBeAPart && !isFreshAndAlone);
}

bool SequenceRunner::passAll(const CallStep& step, Arguments& arguments) {
  const Callable& callable = *arguments.kind.callable;
  const std::size_t count = callable.params.size();
  arguments.texts.resize(count);
  arguments.buffers.resize(count);
  for (std::size_t index = 0; index < count; ++index) {
    const ParamPlan& param = callable.params[index];
    const Value* value = &step.values.items[index];
    if (param.by == By::Length) continue;
    const bool isWrapped =
        arguments.kind.isEntry && param.isPointer() && param.by != By::Object && param.by != By::Stream;
    if (param.by == By::Null || (isWrapped && value->isNothing()) ||
        (param.by == By::Object && param.isPointer() && step.links[index] == kNoStep)) {
      mayBeMisuse = true;
      arguments.frame.pass(argumentOf(callable, index), std::uint64_t{0});
      if (options_.writes) arguments.texts[index] = nullFor(callable, param, literals_);
      continue;
    }
    if (isWrapped) value = &value->items.at(0);
    mayBeMisuse |= param.isGuessed;
    if (param.by == By::Callback) {
      arguments.frame.pass(argumentOf(callable, index), reinterpret_cast<std::uint64_t>(&doNothing));
      const TypeRef result = param.target.target();
      arguments.texts[index] =
          result->kind == TypeKind::Void
              ? "[](auto...) {}"
              : fmt::format("[](auto...) -> {} {{ return {{}}; }}", literals_.spell(result));
      continue;
    }
    Object* object = linked(step.links[index]);
    mayBeMisuse |= object && mayBeMisuseToPass(*object, index, step, arguments.kind);
    const bool isMade = param.by == By::Object   ? object && passObject(index, *object, arguments)
                        : param.by == By::Stream ? passStream(index, *value, arguments)
                        : param.by >= By::Text && param.by <= By::OutArray
                            ? passBuffer(index, *value, arguments)
                            : passValue(index, *value, arguments);
    if (!isMade) return false;
  }
  for (std::size_t index = 0; index < count; ++index) {
    if (callable.params[index].by == By::Length) passLength(index, step.values.items[index], arguments);
  }
  return true;
}

}  // namespace saber::profiler::sequences
