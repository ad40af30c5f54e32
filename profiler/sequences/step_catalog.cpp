#include "profiler/sequences/step_catalog.h"

#include <algorithm>

#include "core/qualified_names.h"
#include "core/reason.h"

namespace saber::profiler::sequences {
namespace {

using By = ParamPlan::By;
using Action = StepKind::Action;

constexpr std::size_t kMaxGlobals = 4;

ParamPlan objectOf(ClassInfo& cls) {
  return {.by = By::Object, .type = cls.type, .target = cls.type, .ofClass = &cls};
}

}  // namespace

StepCatalog::StepCatalog(execution::Context& context, const evidence::ApiSurface& surface, Literals& literals)
    : context_(context), program_(context.program), literals_(literals), model_(context, surface, literals) {
  literals.leaveAllocatedStructsToFactories();
  for (const evidence::ApiFunction& api : model_.calls()) addCall(api);
  // The list can grow during the loop, because the types of fields add classes.
  for (std::size_t i = 0; i < model_.classes().size(); ++i) addStepsOf(model_.classes()[i]);
}

StepKindId StepCatalog::add(StepKind kind) {
  kinds_.push_back(std::move(kind));
  return static_cast<StepKindId>(kinds_.size() - 1);
}

std::optional<Product> StepCatalog::mainProductOf(FunctionId id) {
  for (const Product& product : productsOf(program_, id)) {
    if (model_.classOf(product.type)) return product;
  }
  return std::nullopt;
}

ClassInfo* StepCatalog::givenBy(FunctionId id) {
  const std::optional<Product> product = mainProductOf(id);
  // The object of an init function comes from the step that declares it.
  return product && product->making != Making::Initialises ? model_.classOf(product->type) : nullptr;
}

void StepCatalog::addCall(const evidence::ApiFunction& api) {
  const Function& function = program_.function(api.function);
  const bool constructs = function.kind == FunctionKind::Constructor;
  const std::optional<Product> product = mainProductOf(api.function);
  if (function.kind == FunctionKind::Destructor || lastPart(function.name).starts_with("operator=") ||
      (constructs && !product))
    return;
  ClassInfo* gives = givenBy(api.function);
  const StepKindId id = add({.api = api, .gives = gives});

  const auto observed = model_.getterResult(api);
  const bool changesNothing =
      (observed && literals_.canExpect(*observed)) || (constructs && product->needsItsLike);
  for (const Use& use : usesOf(program_, api.function)) {
    const bool isThis = use.isReceiver && function.takesObject();
    if (!isThis && literals_.canWrite(use.type)) continue;
    ClassInfo* cls = model_.classOf(isThis ? model_.receiverOf(api) : use.type);
    if (cls && !changesNothing && (cls->uses.empty() || cls->uses.back() != id)) cls->uses.push_back(id);
  }
  if (!product) return;
  if (!gives) return model_.classOf(product->type)->initialisers.push_back(id);
  for (const auto& [base, offset] : gives->bases) base->makers.push_back(id);
  gives->isC |= !function.symbol.starts_with("_Z");
  // A method that returns the struct does not count, so such a struct can still be declared directly.
  gives->hasOwnMaker |= !product->needsItsLike && function.kind != FunctionKind::Method;
}

void StepCatalog::addStepsOf(ClassInfo& cls) {
  const TypeRef type = cls.type;
  cls.release = add({.action = Action::Release, .params = {objectOf(cls)}});
  if (!literals_.canSeeInto(type)) return;
  const auto isPlain = [&](const Field& field) {
    return field.role == FieldRole::Member && !type.sibling(field.type)->name.starts_with("std::");
  };
  if (!type->hasConstructors && !type->isAbstract && !type->declaredOnly &&
      std::ranges::count(type->fields, FieldRole::VtablePointer, &Field::role) == 0 &&
      (!context_.layouts.whyNotBuildable(type) || std::ranges::all_of(type->fields, isPlain)))
    cls.declaration = add({.action = Action::Declare, .gives = &cls});
  for (const Field& field : type->fields) addSetter(cls, field);
}

void StepCatalog::addSetter(ClassInfo& cls, const Field& field) {
  if (!field.isPublic || field.role != FieldRole::Member || field.bitWidth != 0 || !isUsableName(field.name))
    return;
  execution::SlotList slots;
  const auto value = model_.planField(program_.completed(cls.type.sibling(field.type)), field.name, slots);
  if (!value) return;
  cls.setters.push_back(add({.action = Action::Set,
                             .offset = field.offset(),
                             .params = {objectOf(cls), *value},
                             .slots = &fieldSlots_.emplace_back(std::move(slots))}));
}

std::optional<StepKindId> StepCatalog::find(const evidence::ApiFunction& api) const {
  const evidence::ApiFunction& call = model_.callFor(api);
  const auto found = std::ranges::find_if(kinds_, [&](const StepKind& kind) {
    return kind.action == Action::Call && kind.api.function == call.function && kind.api.base == call.base;
  });
  return found == kinds_.end() ? std::nullopt
                               : std::optional(static_cast<StepKindId>(found - kinds_.begin()));
}

StepKindId StepCatalog::addEntry(const evidence::ApiFunction& api) {
  if (program_.function(api.function).kind != FunctionKind::Destructor)
    return add({.api = api, .gives = givenBy(api.function), .isEntry = true});
  ClassInfo* owner = model_.classOf(model_.receiverOf(api));
  StepKind release{.action = Action::Release, .api = api, .isEntry = true};
  owner ? release.params.push_back(objectOf(*owner))
        : void(release.whyNot = Reason{Cause::TestCannotName, {model_.receiverOf(api)->name}});
  return add(std::move(release));
}

const Shape* StepCatalog::shapeOf(const ParamPlan& param, bool isOfEntry) {
  const auto orNull = [&](const Shape* shape) { return isOfEntry ? context_.maybe(shape) : shape; };
  // The slot of a writable string takes any array. The SequenceRunner adds the zeros after the text.
  if (param.by == By::Text && param.isWritable())
    return orNull(context_.keep(SequenceShape{.element = &param.layout->shape, .zeroFree = true}));
  if (param.by == By::Callback && param.layout) return orNull(&param.layout->shape);
  if (param.by == By::OutArray || param.by == By::OutPointer || param.by == By::Callback)
    return orNull(context_.keep(RecordShape{}));
  if (param.slot) return param.slot->input;
  // A generated length is passed only if it is negative or the array is null. Otherwise the real length is.
  const bool isNumberOfItems = param.by == By::Length && isOfEntry && !param.isPointer();
  return param.by == By::Literal || isNumberOfItems ? &param.layout->shape : &execution::Slot::kNoValue;
}

void StepCatalog::addGlobals(StepKind& kind) {
  for (const GlobalId id : program_.reach(kind.api.function).globals) {
    const Global& global = program_.global(id);
    const TypeRef type{&program_.unit(id.unit), global.type};
    if (global.isConstant || global.scope != GlobalScope::Program || !isNumber(type) ||
        !literals_.canName(global.name) || !literals_.canWrite(type) || kind.globals.size() == kMaxGlobals)
      continue;
    kind.globals.push_back({{By::Literal, global.name, type, type, &context_.layouts.of(type)},
                            static_cast<std::byte*>(context_.loader.address(id))});
  }
}

bool StepCatalog::prepare(StepKindId id) {
  StepKind& kind = kinds_[indexOf(id)];
  if (kind.shape || kind.whyNot) return kind.shape != nullptr;
  try {
    if (kind.action == Action::Call) {
      kind.callable = &model_.describe(kind.api, kind.isEntry);
      kind.params = kind.callable->params;
      kind.slots = &kind.callable->slots;
      if (kind.callable->made) model_.complete(*kind.callable->made);
      if (kind.isEntry) addGlobals(kind);
    }
  } catch (const Unsupported& error) {
    kind.whyNot = error.reason;
    return false;
  }
  if (kind.gives) model_.complete(*kind.gives);
  RecordShape record;
  for (const ParamPlan& param : kind.params) {
    if (param.ofClass) model_.complete(*param.ofClass);
    record.members.push_back({param.name, shapeOf(param, kind.isEntry)});
  }
  for (const auto& [param, address] : kind.globals)
    record.members.push_back({param.name, &param.layout->shape});
  kind.shape = context_.keep(std::move(record));
  return true;
}

bool StepCatalog::prepare(const CallSequence& sequence) {
  return std::ranges::all_of(sequence, [&](const CallStep& step) { return prepare(step.kind); });
}

Shape StepCatalog::shapeOf(const CallSequence& sequence) const {
  RecordShape record;
  for (const CallStep& step : sequence) record.members.push_back({"", (*this)[step.kind].shape});
  return {std::move(record)};
}

}  // namespace saber::profiler::sequences
