// The part of SequenceRunner that passes the arguments of a step. Slots build the values (see
// execution/arguments.h), so what is left here is to write them as source, and to pass the test's own
// objects.
#include <fmt/format.h>

#include <algorithm>

#include "generation/parts.h"
#include "layout/type_layout.h"
#include "profiler/sequences/sequence_runner.h"

namespace saber::profiler::sequences {
namespace {

using By = ParamPlan::By;

constexpr std::size_t kOutArrayBytes = 1024;
constexpr std::size_t kTextSlack = 64;  // a writable string has at least half of this to spare

// A callback that works for any parameters, and for any integer result.
template <std::int64_t Result>
std::int64_t returnConstant() {
  return Result;
}

// A test declares a buffer that the function writes as an array of fixed size.
void padWithZeros(const ParamPlan& param, Value& value) {
  const bool isWritten = param.by == By::OutArray || (param.by == By::Text && param.isWritable());
  if (!isWritten || value.isNothing()) return;
  value.kind = ValueKind::List;
  value.items.resize(param.by == By::OutArray
                         ? std::max(kOutArrayBytes / param.layout->size, kTextSlack)
                         : (value.items.size() + kTextSlack * 3 / 2) / kTextSlack * kTextSlack,
                     simplestValue(param.layout->shape));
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

  if (isReceiver || param.type->kind != TypeKind::Record) {
    arguments.frame.pass(param.argument, at);
  } else {
    arguments.frame.arguments[param.argument] = at;
  }
  if (isWritten || isReceiver) arguments.buffers[index] = {&param, {}, at, 0, &object};
  if (!options_.writes || isReceiver) return true;
  const Handle& handle = object.handle;
  arguments.texts[index] = param.isPointer()                  ? handle.pointer()
                           : param.type->name.ends_with("&&") ? fmt::format("std::move({})", handle.object())
                                                              : handle.object();
  return true;
}

void SequenceRunner::writeNull(std::size_t index, Arguments& arguments) {
  mayBeMisuse = true;
  if (!options_.writes) return;
  const ParamPlan& param = arguments.kind.params[index];
  const bool canName = param.target->kind < TypeKind::Enum || literals_.canName(param.target->name) ||
                       (literals_.canWrite(param.target) && param.target->kind != TypeKind::Array);
  arguments.texts[index] = arguments.kind.callable->isOverloaded && canName
                               ? fmt::format("static_cast<{}>(nullptr)", literals_.spell(param.type))
                               : "nullptr";
}

void SequenceRunner::declareValue(std::size_t index, const Value& value, std::byte* at,
                                  Arguments& arguments) {
  const Callable* callable = arguments.kind.callable;  // null if the step assigns a field
  const ParamPlan& param = arguments.kind.params[index];
  if (!options_.writes && param.by == By::Literal) return;
  // A function that makes an object may store the reference that it gets, so a temporary will not do.
  const auto outlivesCall = [&] {
    return at && !param.type->name.ends_with("&&") && !isNumber(param.target) &&
           ((callable->made && (callable->function->kind != FunctionKind::Method ||
                                literals_.canWrite(callable->made->type))) ||
            isIndirect(callable->result));
  };
  if (param.by == By::Literal && !outlivesCall()) {
    arguments.texts[index] =
        callable->isOverloaded ? literals_.exact(param.target, value) : literals_.loose(param.target, value);
    return;
  }
  const bool isGiven = param.ofClass && param.ofClass == arguments.kind.gives;
  const std::string name = writeVariable(param, isGiven ? arguments.wantedName : param.name, value);
  if (param.isWritable()) arguments.buffers[index] = {&param, name, at};
  arguments.texts[index] = param.isPointer() ? "&" + name : name;
}

void SequenceRunner::declareBuffer(std::size_t index, const Value& given, std::byte* at,
                                   Arguments& arguments) {
  const ParamPlan& param = arguments.kind.params[index];
  const std::size_t capacity = arguments.frame.regions[param.slot->index].size / param.layout->size;
  Watched& buffer = arguments.buffers[index] = {&param, {}, at, capacity};
  if (!options_.writes) return;

  const bool isMatrix = withoutMaybe(*param.slot->input).as<SequenceShape>()->rectangular;
  const Value value = isMatrix ? generation::joinRows(given) : given;
  const auto endsHere = [&](const ParamPlan& other) {
    return other.by == By::Length && other.buffer == index && other.isPointer();
  };
  const bool isText = param.target->name == "char" || (param.layout->size == 1 && param.by == By::Text);
  if (param.target->name == "char" && !param.isWritable() &&
      std::ranges::none_of(arguments.kind.params, endsHere)) {
    arguments.texts[index] = stringLiteral(value.asText());
    return;
  }
  arguments.texts[index] = buffer.name = freshName(param.name);
  // C++ has no empty arrays, and a string literal brings its terminator.
  const bool isSized = param.by != By::Array ? param.isWritable() || !isText : capacity == 0;
  const std::string array =
      fmt::format("{}[{}]", buffer.name, isSized ? std::to_string(std::max<std::size_t>(capacity, 1)) : "");
  write(fmt::format("{}{} = {};", param.isWritable() || isCString(param.target) ? "" : "const ",
                    param.target->kind == TypeKind::Void ? "unsigned char " + array
                                                         : literals_.declaration(param.target, array),
                    isText ? stringLiteral(value.asText()) : literals_.items(param.target, value)));
}

void SequenceRunner::declareStream(std::size_t index, const Value& value, std::byte* at,
                                   Arguments& arguments) {
  if (!options_.writes) return;
  const ParamPlan& param = arguments.kind.params[index];
  const std::string name = freshName(param.name);
  if (param.slot->isOutput) arguments.buffers[index] = {&param, name, at};
  arguments.texts[index] = param.isPointer() ? "&" + name : name;
  if (param.slot->input == &execution::Slot::kNoValue)
    return write(fmt::format("std::ostringstream {};", name));
  const std::string text = value.items[0].asText();
  const bool hasZero = text.find('\0') != std::string::npos;
  write(fmt::format(
      "std::{}stringstream {}({});", param.slot->isOutput ? "" : "i", name,
      hasZero ? fmt::format("std::string({}, {})", stringLiteral(text), text.size()) : stringLiteral(text)));
}

void SequenceRunner::declareBuilt(std::size_t index, const CallStep& step, Arguments& arguments) {
  const ParamPlan& param = arguments.kind.params[index];
  // An array's length may have been changed to match another's. Other values are written without padding.
  const Value& value = param.by == By::Array ? arguments.values[param.slot->index] : step.values.items[index];
  std::byte* at = arguments.frame.regions[param.slot->index].data;
  if (!at && param.isPointer()) return writeNull(index, arguments);
  if (at) variables_.push_back(at);
  mayBeMisuse |= param.isGuessed;
  if (param.by == By::Stream) return declareStream(index, value, at, arguments);
  if (param.by > By::Variable) return declareBuffer(index, value, at, arguments);
  declareValue(index, param.isWrapped() ? value.items.at(0) : value, at, arguments);
}

void SequenceRunner::passLength(std::size_t index, const Value& given, Arguments& arguments) {
  const ParamPlan& param = arguments.kind.params[index];
  const Watched& buffer = arguments.buffers[param.buffer];
  const bool isGiven = given.isWhole() && (!buffer.at || given.asWide() < 0);
  if (isGiven) arguments.frame.pass(param.argument, given.bits);
  mayBeMisuse |= isGiven;
  if (!options_.writes) return;
  const auto* passed = static_cast<const std::byte*>(arguments.frame.arguments[param.argument]);
  arguments.texts[index] = isGiven              ? literals_.loose(param.target, given)
                           : !param.isPointer() ? std::to_string(layout::load<std::uint64_t>(passed))
                           : buffer.at          ? fmt::format("{} + {}", buffer.name, buffer.count)
                                                : "nullptr";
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

bool SequenceRunner::passWithoutSlot(std::size_t index, const CallStep& step, Arguments& arguments) {
  const ParamPlan& param = arguments.kind.params[index];
  const bool isNull = param.by == By::Object ? param.isPointer() && step.links[index] == kNoStep
                                             : param.by == By::Null || step.values.items[index].isNothing();
  mayBeMisuse |= param.isGuessed;
  if (isNull) {
    arguments.frame.pass(param.argument, std::uint64_t{0});
    writeNull(index, arguments);
  } else if (param.by == By::Object) {
    Object* object = linked(step.links[index]);
    mayBeMisuse |= object && mayBeMisuseToPass(*object, index, step, arguments.kind);
    return object && passObject(index, *object, arguments);
  } else if (param.by == By::OutPointer) {
    std::byte* at = allocateVariable(sizeof(void*));
    if (!at) return false;
    arguments.frame.pass(param.argument, at);
    declareValue(index, {}, at, arguments);
  } else {
    // Only the sign of the generated result is used.
    const Value& given = step.values.items[index];
    const int sign = !given.isWhole() || given.bits == 0 ? 0 : given.asWide() < 0 ? -1 : 1;
    constexpr std::array kCallbacks{&returnConstant<-1>, &returnConstant<0>, &returnConstant<1>};
    arguments.frame.pass(param.argument, reinterpret_cast<std::uint64_t>(kCallbacks.at(sign + 1)));
    arguments.texts[index] = param.layout ? fmt::format("[](auto...) -> {} {{ return {}; }}",
                                                        literals_.spell(param.target.target()), sign)
                                          : "[](auto...) {}";
  }
  return true;
}

bool SequenceRunner::buildSlots(const CallStep& step, Arguments& arguments) {
  const StepKind& kind = arguments.kind;
  arguments.texts.resize(kind.params.size());
  arguments.buffers.resize(kind.params.size());
  for (std::size_t index = 0; index < kind.params.size(); ++index) {
    if (kind.params[index].slot)
      padWithZeros(kind.params[index], arguments.values.emplace_back(step.values.items[index]));
  }
  kind.slots->tieLengths(arguments.values);
  return kind.slots->build(arguments.values, arguments.frame);
}

bool SequenceRunner::passAll(const CallStep& step, Arguments& arguments) {
  if (!buildSlots(step, arguments)) return false;
  const std::vector<ParamPlan>& params = arguments.kind.params;
  for (std::size_t index = 0; index < params.size(); ++index) {
    if (params[index].slot) {
      declareBuilt(index, step, arguments);
    } else if (params[index].by != By::Length && !passWithoutSlot(index, step, arguments)) {
      return false;
    }
  }
  for (std::size_t index = 0; index < params.size(); ++index) {
    if (params[index].by == By::Length) passLength(index, step.values.items[index], arguments);
  }
  return true;
}

}  // namespace saber::profiler::sequences
