#include "profiler/execution/objects.h"

#include <algorithm>

#include "core/qualified_names.h"
#include "core/reason.h"
#include "generation/generator.h"
#include "profiler/assumed/small_types.h"
#include "profiler/execution/passing.h"
#include "profiler/replay/snapshots.h"
#include "runtime/guards/guards.h"

namespace saber::profiler::execution {
namespace {

constexpr std::size_t kMaxMakers = 16;
constexpr std::size_t kMaxSteps = 24;
constexpr int kAttempts = 12;

// Whether the shape holds only numbers, text and small structures of them, for which any value is valid.
bool isPlainData(const Shape& shape, int depth = 0) {
  if (shape.as<NumberShape>() || isText(shape) || depth > 4) return true;
  if (const auto* sequence = shape.as<SequenceShape>())
    return sequence->length && isPlainData(*sequence->element, depth + 1);
  if (const auto* maybe = shape.as<MaybeShape>()) return isPlainData(*maybe->inner, depth + 1);
  const auto* record = shape.as<RecordShape>();
  constexpr std::size_t kMaxPlainMembers = 5;
  if (!record) return false;
  const auto isNumber = [](const Member& member) { return member.shape->as<NumberShape>() != nullptr; };
  const auto& members = record->members;
  return std::all_of(members.begin(), members.end(), isNumber) ||
         (members.size() <= kMaxPlainMembers &&
          std::all_of(members.begin(), members.end(),
                      [&](const Member& member) { return isPlainData(*member.shape, depth + 1); }));
}

bool linksToItself(TypeRef type) {
  return std::any_of(type->fields.begin(), type->fields.end(), [&](const Field& field) {
    const TypeRef held = type.sibling(field.type);
    return held->kind == TypeKind::Pointer && held->target == type.id;
  });
}

bool isListNode(TypeRef type) {
  return type->fields.size() <= 4 && linksToItself(type);
}

}  // namespace

std::byte* ObjectClass::PreparedCall::call(const Value& call, std::byte* object) const {
  Frame frame;
  if (call.items.size() != slots.size() || !slots.build(call.items, frame)) return nullptr;
  if (object) frame.pass(objectArgument, object);
  std::byte* result = guards::allocate((resultSize + 16) / 16 * 16);
  const bool returned = result && guards::run([&] { thunk(frame.arguments.data(), result); }).ending ==
                                      guards::Ending::Returned;
  return returned ? result : nullptr;
}

ObjectClass::ObjectClass(Context& context, TypeRef type, const Operations& operations,
                         std::vector<evidence::RecordedObject> recorded, unsigned nesting)
    : snapshots_(context.snapshots()), type_(type) {
  shape_.form = ObjectShape{.name = type->name};
  for (evidence::RecordedObject& object : recorded) {
    // A recorded object that is larger than the type may be of a derived class.
    isPolymorphic_ |= !object.image.symbols.empty() && object.image.blocks[0].size > type->size;
    std::get<ObjectShape>(shape_.form).snapshots.push_back(snapshots_.add(std::move(object)));
  }
  for (const Related& maker : operations.makers) {
    if (makers_.size() < kMaxMakers && addOperation(context, maker, true, nesting))
      isPolymorphic_ |= maker.isOfRelative;
  }
  isPolymorphic_ |= type->isAbstract;
  if (makers_.empty() || nesting + 1 >= kMaxNesting) return;
  for (const Related& step : operations.steps) {
    if (steps_.size() < kMaxSteps) addOperation(context, step, false, nesting);
  }
}

ObjectClass::~ObjectClass() = default;

bool ObjectClass::canBeMade() const {
  return !makers_.empty() || !shape_.as<ObjectShape>()->snapshots.empty();
}

bool ObjectClass::addOperation(Context& context, const Related& related, bool isMaker, unsigned nesting) {
  const Program& program = context.program;
  const Function& function = program.function(related.function);
  PreparedCall callable{.key = hashText(function.symbol),  // the same in another revision of the class
                        .function = related.function,
                        .making = related.making,
                        .offset = related.offset,
                        .objectArgument = related.parameter};
  callable.objectSize = receiverOf(program, related.function)->size;
  callable.resultSize = program.completed(program.type(related.function, function.result))->size;
  try {
    CallPlan& plan = callable.plan = guessPlan(context, related.function, nesting + 1);
    if (related.making == Making::StoresPointer) {
      plan.parameters[related.parameter] = {};
      callable.slots.leaveOut(related.parameter);
    }
    const bool getsObjectFirst = isMaker ? related.making == Making::Initialises : !function.takesObject();
    callable.slots.addParameters(context, related.function, plan, getsObjectFirst ? 1 : 0, nesting + 1);
    callable.thunk = context.loader.function(program.home(related.function)).thunk;
  } catch (const Unsupported&) {
    return false;
  }
  const bool isFactory = isMaker && related.making != Making::Constructs;
  const Operation operation{callable.key, isFactory ? function.name : std::string(lastPart(function.name)),
                            callable.slots.inputs()};
  auto& callables = isMaker ? makers_ : steps_;
  callables.push_back(std::move(callable));
  if (!callables.back().thunk || !sometimesSucceeds(operation, isMaker)) {
    callables.pop_back();
    return false;
  }
  auto& object = std::get<ObjectShape>(shape_.form);
  (isMaker ? object.makers : object.steps).push_back(operation);
  return true;
}

bool ObjectClass::sometimesSucceeds(const Operation& operation, bool isMaker) const {
  generation::Generator generator(0, {});
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    const auto style = attempt % 2 == 0 ? generation::InputStyle::Plain : generation::InputStyle::Any;
    Value calls{ValueKind::Calls};
    if (!isMaker)
      generator.makeCall(calls.items.emplace_back(),
                         generator.random().pick(shape_.as<ObjectShape>()->makers), style, 0);
    generator.makeCall(calls.items.emplace_back(), operation, style, 0);
    guards::begin({});
    if (make(calls)) return true;
  }
  return false;
}

std::byte* ObjectClass::start(const PreparedCall& maker, const Value& call) const {
  std::byte* object = nullptr;
  if (maker.making == Making::Constructs || maker.making == Making::Initialises) {
    object = guards::allocate((maker.objectSize + 15) / 16 * 16, type_->alignment);
    if (!object || !maker.call(call, object)) return nullptr;
    // An init function that returns a status, and has written nothing, has probably rejected its arguments.
    const auto isZero = [](std::byte byte) { return byte == std::byte{}; };
    if (maker.making == Making::Initialises && maker.resultSize > 0 &&
        std::all_of(object, object + maker.objectSize, isZero))
      return nullptr;
  } else if (maker.making == Making::StoresPointer) {
    std::byte* place = guards::allocate(sizeof object);
    if (place && maker.call(call, place)) object = *reinterpret_cast<std::byte**>(place);
  } else {
    object = maker.call(call, nullptr);
    if (object && maker.making == Making::ReturnsPointer) object = *reinterpret_cast<std::byte**>(object);
  }
  return object ? object + maker.offset : nullptr;
}

const ObjectClass::PreparedCall* ObjectClass::operationOf(const Value& call, bool isMaker) const {
  const std::vector<PreparedCall>& callables = isMaker ? makers_ : steps_;
  const auto found = std::ranges::find(callables, call.bits, &PreparedCall::key);
  return found == callables.end() ? nullptr : &*found;
}

std::byte* ObjectClass::make(const Value& calls) const {
  if (calls.kind == ValueKind::Snapshot) return snapshots_.restore(calls);
  std::byte* object = nullptr;
  for (const Value& call : calls.items) {
    const PreparedCall* callable = operationOf(call, object == nullptr);
    if (!callable) return nullptr;
    if (!object) {
      object = start(*callable, call);
    } else if (!callable->call(call, object + callable->offset)) {
      return nullptr;
    }
    if (!object || guards::readableBytes(object, type_->size) < type_->size) return nullptr;
  }
  return object;
}

Operations Objects::operationsOn(TypeRef type) {
  Operations operations = index_.on(type);
  // A list, a tree or an array with its length is easier to compare as a value than as the calls that fill
  // it.
  const auto fills = [](const Related& maker) {
    return maker.making >= Making::StoresPointer && !maker.isNamed;
  };
  if (std::ranges::any_of(operations.makers, fills) && assumed::isSmall(context_.program, type) &&
      !context_.layouts.whyNotBuildable(type) &&
      (linksToItself(type) || context_.layouts.of(type).shape.as<SequenceShape>()))
    std::erase_if(operations.makers, fills);
  return operations;
}

bool Objects::needsMaking(TypeRef type, const Operations& operations) {
  if (!assumed::isSmall(context_.program, type)) return true;
  if (std::ranges::any_of(operations.makers, &Related::isNamed) || context_.layouts.whyNotBuildable(type))
    return true;
  const Shape& shape = context_.layouts.of(type).shape;
  if (shape.as<SequenceShape>() && type->fields.size() == 2) return false;
  const bool hasPrivateFields = std::any_of(type->fields.begin(), type->fields.end(),
                                            [](const Field& field) { return !field.isPublic; });
  const bool constructs =
      std::any_of(operations.makers.begin(), operations.makers.end(),
                  [](const Related& maker) { return maker.making == Making::Constructs; });
  return constructs ? hasPrivateFields : !isPlainData(shape) && !isListNode(type);
}

std::unique_ptr<ObjectClass> Objects::classOf(TypeRef type, unsigned nesting) {
  const Operations operations = operationsOn(type);
  if (!needsMaking(type, operations)) return nullptr;
  const CodeBase* codeBase = index_.codeBaseOf(type);
  auto recorded = codeBase ? context_.recordingSource.objectsOf(codeBase->name, index_.identity(type))
                           : std::vector<evidence::RecordedObject>();
  return std::make_unique<ObjectClass>(context_, type, operations, std::move(recorded), nesting);
}

const ObjectClass* Objects::find(TypeRef type, unsigned nesting) {
  if (type->kind != TypeKind::Record || type->name.starts_with("std::") || nesting >= kMaxNesting)
    return nullptr;
  const auto [entry, isNew] =
      classes_.try_emplace({index_.codeBaseOf(type), index_.identity(type), type->size, nesting});
  Known& known = entry->second;
  if (isNew) known.units = context_.loader.unitsLoadedBy([&] { known.objectClass = classOf(type, nesting); });
  context_.loader.loadAgain(known.units);
  return known.objectClass && known.objectClass->canBeMade() ? known.objectClass.get() : nullptr;
}

}  // namespace saber::profiler::execution
