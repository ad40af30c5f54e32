#include "profiler/witnesses/call_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "core/qualified_names.h"
#include "core/text.h"
#include "generation/parts.h"
#include "profiler/execution/objects.h"
#include "profiler/execution/passing.h"
#include "profiler/execution/slots.h"

namespace saber::profiler::witnesses {
namespace {

using namespace execution;
using sequences::Handle;
using sequences::stringLiteral;

// In a worker, a buffer that is written grows by up to this many items. In a test it has them from the start.
constexpr std::size_t kSpareItems = 2048;

[[noreturn]] void cannotMake(const std::string& name, TypeRef type) {
  throw Unsupported(Reason{Cause::TestCannotMake, {name, type->name}});
}

std::string textFor(const Handle& handle, TypeRef parameter) {
  if (parameter->kind == TypeKind::Pointer) return handle.pointer();
  const bool mayMove = parameter->name.ends_with("&&") || parameter->kind == TypeKind::Record;
  return mayMove ? fmt::format("std::move({})", handle.object()) : handle.object();
}

}  // namespace

void CallWriter::write(const Harness& harness, const Input& input) {
  Arguments arguments = noArguments(harness.id(), harness.plan(), 0);
  const bool constructs = harness.function().kind == FunctionKind::Constructor;
  variables.resize(harness.slots().size());
  for (std::size_t i = 0; i < variables.size(); ++i) {
    const Slot& slot = harness.slots()[i];
    const Value& value = input.items[i];
    if (slot.role == SlotRole::This && constructs) {
      variables[i] = {
          Variable::Kind::Object,
          {"result"},
          context_.program.completed(context_.program.type(harness.id(), harness.function().owner))};
    } else if (slot.role == SlotRole::This || slot.role == SlotRole::Argument) {
      variables[i] = pass(slot, value, arguments);
    } else if (slot.role == SlotRole::Kernel ||
               (slot.role == SlotRole::Stream && value != harness.simplestInput().items[i])) {
      throw Unsupported(Reason{Cause::TestCannotName, {slot.name}});
    }
  }
  // The objects are made while the globals still have their initial values.
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (harness.slots()[i].role == SlotRole::Global) setGlobal(harness, harness.slots()[i], input.items[i]);
  }
  call = spellCall(arguments);
}

// A parameter without a slot is one that saber passes as zero.
CallWriter::Arguments CallWriter::noArguments(FunctionId id, const CallPlan& plan, unsigned nesting) const {
  const Function& function = context_.program.function(id);
  return {id, plan, nesting,
          std::vector<std::string>(function.parameters.size() + (function.takesObject() ? 1 : 0), "{}")};
}

std::string CallWriter::spellCall(const Arguments& arguments) {
  const Function& function = context_.program.function(arguments.function);
  functions.insert(arguments.function);
  std::string callee = function.name;
  if (function.kind == FunctionKind::Constructor) {
    callee = literals_.spell(context_.program.type(arguments.function, function.owner));
  } else if (arguments.receiver) {
    // The qualified name keeps a virtual method from being dispatched to another class.
    callee = arguments.receiver->member(function.name);
  }
  return fmt::format("{}({})", callee,
                     join(std::span(arguments.texts).subspan(function.takesObject() ? 1 : 0), ", "));
}

std::string CallWriter::freshName(std::string_view wanted) {
  const bool isUsable =
      sequences::isUsableName(wanted) && !wanted.starts_with('#') && !literals_.canName(std::string(wanted));
  const std::string stem = wanted == "this" ? "object" : isUsable ? std::string(wanted) : "argument";
  std::string name = stem;
  for (int number = 2; !names_.insert(name).second; ++number) name = stem + std::to_string(number);
  return name;
}

void CallWriter::requireWritable(const std::string& name, TypeRef type) const {
  if (type->kind != TypeKind::Void && !literals_.canWrite(type)) cannotMake(name, type);
}

void CallWriter::setGlobal(const Harness& harness, const Slot& slot, const Value& value) {
  const bool isInitial = value == harness.simplestInput().items[slot.index];
  if (slot.isStatic || !literals_.canName(slot.name)) {
    if (!isInitial) throw Unsupported(Reason{Cause::TestCannotName, {slot.name}});
    return;
  }
  const Program& program = context_.program;
  const std::vector<GlobalId> globals = program.reach(harness.id()).globals;
  const GlobalId global =
      *std::ranges::find(globals, slot.name, [&](GlobalId id) { return program.global(id).name; });
  const TypeRef type{&program.unit(global.unit), program.global(global).type};
  literals_.namesUsed.insert(slot.name);
  if (slot.isOutput) variables[slot.index] = {Variable::Kind::Value, {slot.name}, type};
  const bool canAssign = type->kind != TypeKind::Array && literals_.canWrite(type);
  if (!canAssign && !isInitial) cannotMake(slot.name, type);
  // Even an initial value is set, because an earlier test may have changed it.
  if (canAssign && slot.input != &Slot::kNoValue)
    statements.push_back(fmt::format("{} = {};", slot.name, literals_.loose(type, value)));
}

Variable CallWriter::pass(const Slot& slot, const Value& value, Arguments& arguments) {
  const Program& program = context_.program;
  const Function& function = program.function(arguments.function);
  const bool isThis = slot.role == SlotRole::This;
  const std::size_t parameter = slot.argument - (function.takesObject() ? 1 : 0);
  const TypeRef type =
      program.type(arguments.function, isThis ? function.owner : function.parameters[parameter].type);
  const TypeRef target = program.completed(isIndirect(type) ? type.target() : type);
  const bool isPointer = type->kind == TypeKind::Pointer;
  const bool isSingle =
      isThis || std::holds_alternative<extent::Single>(arguments.plan.parameters[parameter].extent);
  std::string& text = arguments.texts[slot.argument];

  if (value.kind == ValueKind::Assumed || value.kind == ValueKind::Snapshot) cannotMake(slot.name, type);
  if (withoutIterator(type) != type) cannotMake(slot.name, type);
  if (!isSingle) return passBuffer(slot, value, type, arguments);
  const bool isUnused = slot.input == &Slot::kNoValue && !slot.isOutput;
  if (isPointer && (value.isNothing() || isUnused)) {
    text = "nullptr";
    return {};
  }
  Variable variable;
  if (value.kind == ValueKind::Calls) {
    variable = makeObject(slot.name, target, value, arguments.nesting);
  } else if (isStream(target)) {
    variable = declareStream(slot, target, value);
  } else if (isIndirect(type) && !type->targetIsConst && isCharacterPointer(target)) {
    variable = declareCursor(slot.name, target, value.items.at(1));
  } else if (isIndirect(type) || isThis || target->kind == TypeKind::Record) {
    if (!isThis && classify(context_, type, arguments.nesting).how == Passing::Nodes)
      cannotMake(slot.name, type);
    variable = declareValue(slot.name, target, value);
  } else {
    requireWritable(slot.name, type);
    text = literals_.exact(type, value);
    return {};
  }
  if (isThis) arguments.receiver = variable.handle;
  text = textFor(variable.handle, type);
  const bool isWritable = isThis ? !function.isConst : isIndirect(type) && !type->targetIsConst;
  return isWritable ? variable : Variable();
}

Variable CallWriter::passBuffer(const Slot& slot, const Value& value, TypeRef type, Arguments& arguments) {
  const std::size_t first = context_.program.function(arguments.function).takesObject() ? 1 : 0;
  const Extent& extent = arguments.plan.parameters[slot.argument - first].extent;
  const auto* tie = std::get_if<extent::Tied>(&extent);
  const auto* growable = std::get_if<extent::Growable>(&extent);
  const bool isGrid = tie && tie->by == extent::Tied::By::RowsAndColumns;
  const bool isString = std::holds_alternative<extent::Terminated>(extent) || (tie && tie->isString);
  const Value items = growable ? Value::list() : isGrid ? generation::joinRows(value) : value;

  Variable variable;
  std::string& text = arguments.texts[slot.argument] = "nullptr";
  if (!value.isNothing()) {
    const bool grows = growable ? growable->holds != extent::Growable::For::OneNumber
                                : isString && !tie && !type->targetIsConst;
    const std::size_t capacity = items.items.size() + (grows ? kSpareItems : isString ? 1 : 0);
    variable = declareArray(slot.name, context_.program.completed(type.target()), items, capacity);
    text = variable.handle.name;
    // Another overload might take an array that is not const.
    if (type->targetIsConst && variable.type->kind != TypeKind::Pointer)
      statements.back().insert(0, "const ");
  }
  if (tie && tie->by == extent::Tied::By::EndPointer) {
    arguments.texts[first + tie->parameter] =
        value.isNothing() ? text : fmt::format("{} + {}", text, items.items.size());
  } else if (tie) {
    arguments.texts[first + tie->parameter] = std::to_string(value.items.size());
  }
  if (isGrid)
    arguments.texts[first + tie->columns] =
        std::to_string(value.items.empty() ? 0 : value.items[0].items.size());
  return variable;
}

Variable CallWriter::declareValue(const std::string& name, TypeRef type, const Value& value) {
  if (type->kind == TypeKind::Void) cannotMake(name, type);
  requireWritable(name, type);
  Variable variable{Variable::Kind::Value, {freshName(name)}, type};
  statements.push_back(literals_.declaration(type, variable.handle.name) +
                       literals_.initialiser(type, value) + ";");
  return variable;
}

Variable CallWriter::declareArray(const std::string& name, TypeRef item, const Value& items,
                                  std::size_t capacity) {
  requireWritable(name, item);
  Variable variable{Variable::Kind::Array, {freshName(name)}, item};
  const bool isText = item->name == "char";
  // C++ has no empty arrays, and a string literal brings its terminator.
  const std::string array =
      fmt::format("{}[{}]", variable.handle.name, std::max(capacity, isText ? items.items.size() + 1 : 1));
  statements.push_back(fmt::format(
      "{} = {};",
      item->kind == TypeKind::Void ? "unsigned char " + array : literals_.declaration(item, array),
      isText ? stringLiteral(items.asText()) : literals_.items(item, items)));
  return variable;
}

Variable CallWriter::declareCursor(const std::string& name, TypeRef pointer, const Value& text) {
  Variable variable{Variable::Kind::Cursor, {freshName(name)}, pointer};
  if (!text.isNothing()) {
    const std::size_t capacity = text.items.size() + (pointer->targetIsConst ? 1 : kSpareItems);
    variable.text = declareArray("text", pointer.target(), text, capacity).handle.name;
  }
  statements.push_back(fmt::format("{} = {};", literals_.declaration(pointer, variable.handle.name),
                                   text.isNothing() ? "nullptr" : variable.text));
  return variable;
}

Variable CallWriter::declareStream(const Slot& slot, TypeRef type, const Value& value) {
  if (!type->name.starts_with("std::")) cannotMake(slot.name, type);
  Variable variable{slot.isOutput ? Variable::Kind::OutputStream : Variable::Kind::None,
                    {freshName(slot.name)}};
  if (slot.input == &Slot::kNoValue) {
    statements.push_back(fmt::format("std::ostringstream {};", variable.handle.name));
  } else {
    const std::string text = value.items[0].asText();
    statements.push_back(fmt::format("std::{}stringstream {}(std::string({}, {}));", slot.isOutput ? "" : "i",
                                     variable.handle.name, stringLiteral(text), text.size()));
  }
  return variable;
}

Variable CallWriter::makeObject(const std::string& name, TypeRef type, const Value& calls, unsigned nesting) {
  const Program& program = context_.program;
  const ObjectClass* cls = context_.objects().find(type, nesting);
  Variable variable{Variable::Kind::Object, {freshName(name)}, type};
  Handle& handle = variable.handle;
  for (const Value& made : calls.items) {
    const bool isMaker = &made == calls.items.data();
    const ObjectClass::PreparedCall* operation = cls ? cls->operationOf(made, isMaker) : nullptr;
    if (!operation) cannotMake(name, type);
    Arguments arguments = noArguments(operation->function, operation->plan, nesting + 1);
    for (std::size_t i = 0; i < operation->slots.size(); ++i)
      pass(operation->slots[i], made.items.at(i), arguments);

    const Function& function = program.function(operation->function);
    const TypeRef result = program.type(operation->function, function.result);
    switch (operation->making) {
      case Making::Constructs:
      case Making::ReturnsValue:
        statements.push_back(fmt::format("auto {} = {};", handle.name, spellCall(arguments)));
        continue;
      case Making::ReturnsPointer:
        if (result->kind != TypeKind::Reference)
          handle.holds = isSmartPointer(result) ? Handle::Holds::SmartPointer : Handle::Holds::Pointer;
        statements.push_back(fmt::format(
            fmt::runtime(handle.holds == Handle::Holds::Pointer ? "auto* {} = {};" : "auto&& {} = {};"),
            handle.name, spellCall(arguments)));
        continue;
      case Making::StoresPointer:
        handle.holds = Handle::Holds::Pointer;
        statements.push_back(fmt::format("{}* {} = nullptr;", literals_.spell(type), handle.name));
        arguments.texts[operation->objectArgument] = "&" + handle.name;
        break;
      case Making::Initialises:
        statements.push_back(fmt::format("{} {}{{}};", literals_.spell(type), handle.name));
        [[fallthrough]];
      case Making::Nothing:
        if (function.takesObject()) {
          arguments.receiver = handle;
        } else {
          arguments.texts[0] =
              textFor(handle, program.type(operation->function, function.parameters.at(0).type));
        }
        break;
    }
    statements.push_back(spellCall(arguments) + ";");
  }
  return variable;
}

}  // namespace saber::profiler::witnesses
