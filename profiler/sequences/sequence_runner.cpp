#include "profiler/sequences/sequence_runner.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "layout/type_layout.h"

namespace saber::profiler::sequences {
namespace {

using By = ParamPlan::By;
using Holds = Handle::Holds;

constexpr std::int64_t kFuel = 200'000;
// Fixed costs that are counted as work in addition to the fuel used, in the same unit.
constexpr std::int64_t kWorkPerSequence = 100;
constexpr std::int64_t kWorkPerCall = 200;
constexpr std::int64_t kWorkPerValue = 4;

// Chooses a variable name for a step's object: that of the first parameter or field that receives it, or else
// that of its class.
std::string nameFor(const StepCatalog& catalog, const CallSequence& sequence, std::size_t step) {
  const StepKind& kind = catalog[sequence[step].kind];
  for (const CallStep& later : std::span(sequence).subspan(step)) {
    for (std::size_t i = 0; i < later.links.size(); ++i) {
      const std::string& name = catalog[later.kind].params[i].name;
      if (later.links[i] == step && name.size() > 2) return name;
    }
  }
  return kind.gives ? kind.gives->type->name : "";
}

}  // namespace

SequenceRunner::SequenceRunner(SequenceContext& shared, const CallSequence& sequence, RunOptions options)
    : results(sequence.size()), shared_(shared), literals_(shared.literals), options_(std::move(options)) {
  guards::begin({kFuel, options_.variant});
  shared.work += kWorkPerSequence;
  for (std::size_t i = 0; i < sequence.size() && outcome.ending == guards::Ending::Returned; ++i) {
    const bool isLast = i + 1 == sequence.size();
    observer_ = isLast ? options_.observer : nullptr;
    shared.work += kWorkPerValue * static_cast<std::int64_t>(weight(sequence[i].values));
    givesForLater_ = options_.writes && std::ranges::any_of(sequence, [&](const CallStep& step) {
                       return std::ranges::count(step.links, i) > 0;
                     });
    // A remaining object may still point to one that an earlier step has freed.
    if (isLast)
      mayBeMisuse |= !std::ranges::all_of(objects_, [&](const Object& object) { return isAlive(object); });
    StepResult& result = results[i];
    result.ran = runStep(sequence[i], options_.writes ? nameFor(shared.catalog, sequence, i) : "", isLast);
    result.completed = result.ran && outcome.completed();
    result.gave = given_.back() != nullptr;
  }
  observer_ = nullptr;
}

bool SequenceRunner::ranFully() const {
  return std::ranges::all_of(results, &StepResult::completed);
}

bool SequenceRunner::runs(FunctionRef<void()> code) {
  guards::forgetBranches();
  outcome = guards::run(code, observer_);
  shared_.work += kWorkPerCall + guards::fuelUsed() * (observer_ ? 4 : 1);
  if (given_.size() <= results.size() && !results[given_.size() - 1].ran) {
    for (const abi::BranchCounter* counter : guards::branchesHit())
      results[given_.size() - 1].branches.push_back({counter->id, counter->hits});
  }
  return outcome.ending == guards::Ending::Returned;
}

bool SequenceRunner::isAlive(const Object& object) const {
  const std::size_t size = std::max<std::size_t>(object.cls ? object.cls->type->size : 0, 1);
  return object.wasOnHeap ? guards::blockAround(object.at).data() != nullptr
                          : guards::readableBytes(object.at, size) == size;
}

SequenceRunner::Object* SequenceRunner::linked(std::size_t link) const {
  Object* object = link < given_.size() ? given_[link] : nullptr;
  return object && isAlive(*object) ? object : nullptr;
}

bool SequenceRunner::runStep(const CallStep& step, const std::string& name, bool isLast) {
  const StepKind& kind = shared_.catalog[step.kind];
  given_.push_back(nullptr);
  switch (kind.action) {
    case StepKind::Action::Call:
      return call(kind, step, name, isLast);
    case StepKind::Action::Declare:
      return declare(*kind.gives, name);
    case StepKind::Action::Set:
      return set(kind, step);
    case StepKind::Action::Release:
      return linked(step.links[0]) && release(*linked(step.links[0]), isLast);
  }
  return false;
}

SequenceRunner::Object& SequenceRunner::keep(Object object, const std::string& name) {
  object.number = objects_.size();
  object.step = given_.size() - 1;
  object.wasOnHeap = guards::blockAround(object.at).data() == object.at;
  object.handle = {name,
                   options_.ownership.givenAway.contains(object.number) ? Holds::Pointer : object.holds};
  return objects_.emplace_back(std::move(object));
}

bool SequenceRunner::declare(const ClassInfo& cls, const std::string& name) {
  std::byte* at = allocateVariable(cls.type->size);
  const layout::Layout& layout = shared_.context.layouts.of(cls.type);
  // An empty standard container is not all zero bytes, so it has to be built.
  const bool hasContainers = std::ranges::any_of(cls.type->fields, [&](const Field& field) {
    return cls.type.sibling(field.type)->name.starts_with("std::");
  });
  if (!at || (hasContainers && !layout.build(simplestValue(layout.shape), at, execution::arena())))
    return false;
  given_.back() = &keep({Holds::Object, &cls, at}, freshName(name));
  mayBeMisuse |= std::ranges::any_of(cls.type->fields, &Field::isPublic);
  if (options_.writes)
    write(fmt::format("{} {}{{}};", literals_.spell(cls.type), given_.back()->handle.name));
  return true;
}

bool SequenceRunner::set(const StepKind& kind, const CallStep& step) {
  const Object* object = linked(step.links[0]);
  const ParamPlan& param = kind.params[1];
  if (!object || object->isConst || object->cls != kind.params[0].ofClass) return false;
  std::byte* field = object->at + kind.offset;
  std::string text = "nullptr";
  mayBeMisuse = true;
  if (param.by == By::Literal) {
    std::fill_n(field, param.type->size, std::byte{});
    if (!param.layout->build(step.values.items[1], field, execution::arena())) return false;
    if (options_.writes) text = literals_.loose(param.type, step.values.items[1]);
  } else if (param.slot) {
    Arguments arguments{kind};
    if (!buildSlots(step, arguments)) return false;
    declareBuilt(1, step, arguments);
    const execution::Region& built = arguments.frame.regions[0];
    text = arguments.texts[1];
    if (!param.isPointer()) {
      std::memcpy(field, built.data, built.size);
      if (options_.writes)
        write(fmt::format("std::copy_n({}, {}, {});", text, built.size / param.layout->size,
                          object->handle.member(param.name)));
      return true;
    }
    layout::store(field, built.data);
    linksLocals_ = true;
  } else {
    const Object* other = linked(step.links[1]);
    const auto offset = other ? other->cls->offsetOf(*param.ofClass) : std::nullopt;
    if (step.links[1] != kNoStep && (!offset || (other->isConst && param.isWritable()))) return false;
    const std::byte* at = offset ? other->at + *offset : nullptr;
    std::memcpy(field, &at, sizeof at);
    if (other && options_.writes) text = other->handle.pointer();
    linksLocals_ |= other != nullptr;
  }
  if (options_.writes) write(fmt::format("{} = {};", object->handle.member(param.name), text));
  return true;
}

void SequenceRunner::setGlobals(const StepKind& kind, const CallStep& step) {
  for (std::size_t i = 0; i < kind.globals.size(); ++i) {
    const auto& [param, address] = kind.globals[i];
    const Value& value = step.values.items[kind.params.size() + i];
    param.layout->build(value, address, execution::arena());
    if (!options_.writes) continue;
    literals_.namesUsed.insert(param.name);
    const std::string saved = freshName("saved_" + param.name.substr(param.name.rfind(':') + 1));
    write(fmt::format("const auto {} = {};", saved, param.name));
    write(fmt::format("{} = {};", param.name, literals_.loose(param.type, value)));
    restorations_.insert(restorations_.begin(), fmt::format("{} = {};", param.name, saved));
  }
}

SequenceRunner::Object* SequenceRunner::keepResult(const Callable& callable, std::byte* result,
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
  if (!object.at || (!object.cls && object.holds != Holds::Pointer)) return nullptr;
  Object& kept = keep(std::move(object), name);
  if (options_.ownership.owned.contains(kept.number)) kept.handle.holds = Holds::SmartPointer;
  return &kept;
}

std::vector<const SequenceRunner::Object*> SequenceRunner::keepOutPointers(const Arguments& arguments) {
  std::vector<const Object*> received;
  for (const Watched& buffer : arguments.buffers) {
    if (!buffer.param || buffer.param->by != By::OutPointer || !layout::loadPointer(buffer.at)) continue;
    Object& object =
        keep({Holds::Pointer, buffer.param->ofClass, layout::loadPointer(buffer.at), arguments.kind.callable},
             buffer.name);
    if (object.cls && object.cls == arguments.kind.gives) given_.back() = &object;
    received.push_back(&object);
  }
  return received;
}

bool SequenceRunner::call(const StepKind& kind, const CallStep& step, const std::string& wantedName,
                          bool isLast) {
  const Callable& callable = *kind.callable;
  const bool constructs = callable.function->kind == FunctionKind::Constructor;
  if (constructs && !callable.made) return false;
  Arguments arguments{kind, wantedName, callable.thunk};
  if (!passAll(step, arguments)) return false;
  setGlobals(kind, step);
  const TypeRef type = constructs ? callable.made->type : callable.result;
  std::byte* result =
      guards::allocate(type->size + (constructs ? 0 : kResultPadding), std::max(type->alignment, 16U));
  if (!result) return false;
  // Fill the memory, so that a member that is never initialised differs between variants.
  std::memset(result, static_cast<std::uint8_t>(__saber_fill), type->size);
  if (constructs) arguments.frame.pass(0, result);
  arguments.frame.result = result;

  const std::vector<Check> before =
      options_.writes && isLast ? currentChecks(arguments) : std::vector<Check>();
  const std::size_t printedBefore = guards::printed().size();
  const bool returned = runs([&] { arguments.thunk(arguments.frame.arguments.data(), result); });
  const bool hasResult = returned && type->kind != TypeKind::Void;
  const bool returnsItsObject = callable.made && callable.made == kind.gives;
  const std::string name = !hasResult              ? ""
                           : isLast && !constructs ? freshName("result")
                           : returnsItsObject      ? freshName(wantedName)
                           : callable.made         ? freshName(callable.made->type->name)
                                                   : freshName("outcome");
  Object* made = hasResult ? keepResult(callable, result, name) : nullptr;
  if (returnsItsObject) given_.back() = made;
  const std::vector<const Object*> received =
      returned ? keepOutPointers(arguments) : std::vector<const Object*>();
  if (!options_.writes) return true;

  writeCall(arguments, made, name);
  if (isLast && outcome.completed() && !freedAVariable()) {
    checkLastCall(arguments, made, before, std::string(guards::printed().substr(printedBefore)));
  } else if (made && !constructs && !(returnsItsObject && givesForLater_)) {
    checkStatus(*made);
  }
  for (const Object* object : received) {
    if (options_.ownership.owned.contains(object->number))
      write(fmt::format("const std::unique_ptr<{}> {}({});", literals_.spell(object->cls->type),
                        freshName(object->handle.name + "_owner"), object->handle.name));
  }
  return true;
}

}  // namespace saber::profiler::sequences
