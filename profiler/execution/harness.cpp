#include "profiler/execution/harness.h"

#include <algorithm>

#include "core/reason.h"
#include "core/signature.h"
#include "profiler/assumed/assumed_state.h"
#include "profiler/assumed/small_types.h"
#include "profiler/execution/allowance.h"
#include "profiler/execution/objects.h"
#include "profiler/execution/slots.h"

namespace saber::profiler::execution {
namespace {

// The costs that are counted as work besides the fuel that a call uses, in the same unit.
constexpr std::int64_t kWorkPerCall = 60;
constexpr std::int64_t kWorkPerValue = 3;
constexpr std::int64_t kSnapshotBytesPerWork = 16;
constexpr std::int64_t kArenaBytesPerWork = 32;

constexpr std::int64_t kCallsPerFuelSample = 61;

const evidence::Circumstances kOrdinary;

}  // namespace

Hash Call::hash() const {
  if (returned()) return hashValue(after, assumed.unknownEffects);
  return hashText(ending == guards::Ending::Threw ? std::string_view(detail) : "",
                  mix(static_cast<Hash>(ending), static_cast<Hash>(trouble)));
}

Reason Call::whyNotReturned() const {
  if (trouble == Trouble::None) return outcome().reason();
  return {trouble == Trouble::NotBuilt ? Cause::GetsNoObject : Cause::LeavesUnreadableOutput};
}

Harness::Harness(Context& context, FunctionId id, CallPlan plan)
    : context_(context), id_(id), plan_(std::move(plan)) {
  if (!function().refusal.empty()) throw Unsupported(function().refusal);
  if (assumes()) slots_.add(memorySlot(context), "memory", SlotRole::Memory);
  if (function().takesObject()) addThis();
  slots_.addParameters(context, id, plan_, 0, 0);
  addState();
  entry_ = &context.loader.function(context.program.home(id));
  isVariadic_ = isVariadic(function());
  if (!entry_->thunk) throw Unsupported(Reason{Cause::CannotPassArguments});

  shape_.form = RecordShape{.members = slots_.inputs()};
  simplest_ = simplestValue(shape_);
  guards::begin({});
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const Slot& slot = slots_[i];
    if (slot.object) objects_.push_back(&slot);

    if ((slot.isStream || slot.isPrinted) && slot.role == SlotRole::Argument) streams_.push_back(&slot);
    if (slot.isOutput) outputs_.push_back(&slot);
    if (slot.isNullable) simplest_.items[i] = simplestValue(*slot.input->as<MaybeShape>()->inner);
    if (slot.role == SlotRole::Global && slot.input != &Slot::kNoValue) {
      layout::Reading reading{arena()};
      Value initial;
      slot.read(frame_, initial, reading);
      if (!reading.cut && !reading.broken) simplest_.items[i] = std::move(initial);
    }
  }
  std::stable_partition(outputs_.begin(), outputs_.end(), [](const Slot* slot) { return slot->findsPlaces; });
}

void Harness::addThis() {
  const TypeRef owner = context_.program.completed(context_.program.type(id_, function().owner));
  std::unique_ptr<Slot> slot;
  const bool constructs = function().kind == FunctionKind::Constructor;
  const bool isAssumed = plan_.assumption == Assumption::Everything;
  if (isAssumed || (!constructs && !assumed::isSmall(context_.program, owner))) {
    const ObjectClass* builder = constructs ? nullptr : context_.objects().find(owner, 0);
    if (!builder && !isAssumed) throw Unsupported(Reason{Cause::NoConstructor, {owner->name}});
    slot = stateSlot(context_, {owner, StateArgument::By::Reference, builder, isAssumed});
  } else if (constructs) {
    if (owner->isAbstract) throw Unsupported(Reason{Cause::ConstructsAbstractClass});
    slot = constructedSlot(context_, owner);
  } else {
    Passed passed = classifyTarget(context_, owner, 0);
    passed.isIndirect = true;
    passed.isWritable = !function().isConst;
    if (passed.how == Passing::Object) {
      slot = objectSlot(context_, passed, false, 0);
    } else if (passed.how == Passing::ByValue) {
      slot = referentSlot(context_, passed, false);
    } else {
      throw Unsupported(Reason{Cause::NoConstructor, {owner->name}});
    }
  }
  slots_.add(std::move(slot), "this", SlotRole::This);
}

void Harness::addState() {
  const Program& program = context_.program;
  if (!plan_.globals.empty()) {
    const std::vector<GlobalId> reached = program.reach(id_).globals;
    for (const GlobalUse& use : plan_.globals) {
      const GlobalId global = reached.at(use.index);
      slots_.add(globalSlot(context_, global, use), program.global(global).name, SlotRole::Global);
    }
  }
  if (plan_.readsStandardInput) slots_.add(standardInputSlot(context_), "stdin", SlotRole::Stream);
  if (plan_.callsKernel) slots_.add(kernelSlot(context_), "kernel", SlotRole::Kernel);
  slots_.add(standardOutputSlot(context_), "stdout", SlotRole::Stream);
  if (function().result == TypeId::Void) return;

  const TypeRef result = program.type(id_, function().result);
  slots_.add(resultSlot(context_, result, plan_.assumption), "result", SlotRole::Result);
  // A function that takes a list or tree and returns one has consumed its argument. What the argument points
  // to afterwards is accidental, so it is not an output.
  for (std::size_t i = 0; plan_.assumption != Assumption::Everything && result->kind == TypeKind::Pointer &&
                          i < function().parameters.size();
       ++i) {
    const TypeRef taken = program.type(id_, function().parameters[i].type);
    if (taken->kind == TypeKind::Pointer && taken->target == result->target &&
        classify(context_, taken, 0).how == Passing::Nodes) {
      slots_[slotOf(i)->index].isOutput = false;
    }
  }
}

const Slot* Harness::slotOf(std::size_t parameter) const {
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    if (slots_[i].role == SlotRole::Argument && slots_[i].argument == parameter + function().takesObject())
      return &slots_[i];
  }
  return nullptr;
}

void Harness::run(const Input& input, Call& call, CallOptions options) {
  ++calls_;
  buildAndCall(input, call, options);
  call.work +=
      static_cast<std::int64_t>(guards::arenaUsed()) / kArenaBytesPerWork + guards::fuelUsedEarlier();
  work_ += call.work;
}

void Harness::buildAndCall(const Input& input, Call& call, CallOptions options) {
  const evidence::Circumstances& circumstances = options.circumstances ? *options.circumstances : kOrdinary;
  const std::size_t values = weight(input);
  const bool mayBeLong = values > Allowance::kOrdinaryValues && !assumes();
  const Allowance allowance(mayBeLong ? values - std::min(values, weight(simplest_)) : 0);
  // New memory is compared by its bytes, so what is uninitialised in it must be recognisable.
  guards::begin({std::max(plan_.fuel, Allowance::leastFuel()),
                 assumes() && options.variant != 0 ? guards::kOtherRareVariant : options.variant,
                 circumstances.zoneMinutes, circumstances.errorNumber, circumstances.variable});
  call.assumed = {};
  call.branches.clear();
  call.work = kWorkPerCall + kWorkPerValue * static_cast<std::int64_t>(values);
  frame_.placement = plan_.dependsOnAlignment ? hashValue(input) : 0;
  frame_.isLaterCall = false;
  arena().leavesEmptyBuffersNull = circumstances.lacksCapacity;
  const bool isBuilt = assumes() ? buildWithState(input, nullptr)
                                 : (circumstances.earlierInputs.empty() ||
                                    makeEarlierCalls(circumstances.earlierInputs, call)) &&
                                       slots_.build(input.items, frame_);
  arena().leavesEmptyBuffersNull = false;
  call.trouble = isBuilt ? Call::Trouble::None : Call::Trouble::NotBuilt;
  if (objects_.empty()) guards::forgetBranches();
  if (!objects_.empty()) {
    call.work += kWorkPerCall * static_cast<std::int64_t>(objects_.size());
    for (const Slot* slot : objects_) call.work += input.items[slot->index].tag / kSnapshotBytesPerWork;
    call.before.setItems(ValueKind::Record, slots_.size());
    layout::Reading reading{arena()};
    for (std::size_t i = 0; i < objects_.size() && call.trouble == Call::Trouble::None; ++i) {
      const Slot& slot = *objects_[i];
      Value& before = call.before.items[slot.index];
      reading.cut = reading.broken = false;
      slot.read(frame_, before, reading);
      // An object recorded from a test is valid even if it cannot be read as a value, for example because it
      // is cyclic.
      const bool isRecorded = input.items[slot.index].kind == ValueKind::Snapshot;
      if (isRecorded && slot.isOutput && (reading.cut || reading.broken)) before.set(ValueKind::Unknown);
    }
    call.work += kWorkPerValue * static_cast<std::int64_t>(layout::Reading::kMaxValues - reading.valuesLeft);
    guards::forgetBranches();
  }
  if (call.trouble != Call::Trouble::None) return void(call.work += guards::fuelUsed());

  if (assumes()) context_.state().activate();
  if (options.interceptor) guards::intercept(options.interceptor);
  if (circumstances.aliased) shareMemory(*circumstances.aliased);
  if (circumstances.failingAllocation != 0) guards::failAllocation(circumstances.failingAllocation);
  const std::size_t blocksBefore = circumstances.checksOwnership ? guards::blockCount() : 0;
  const guards::Outcome outcome = enter(call, options.observer);
  if (assumes()) context_.state().startOutputs();
  if (outcome.ending != guards::Ending::Returned) {
    call.cause = outcome.cause;
    call.detail = outcome.detail;
    if (outcome.ending == guards::Ending::Threw) readStateAfterThrow(call);
  } else if (!options.interceptor) {
    readOutputs(call);
  }
  readSideEffects(call);
  call.failedAllocation = circumstances.failingAllocation != 0 && guards::hasAllocationFailed();
  call.ownership =
      circumstances.checksOwnership && call.returned() ? ownershipAfter(blocksBefore) : Call::Ownership{};

  if (assumes()) noteAssumptions(call);
}

bool Harness::makeEarlierCalls(std::span<const Input> inputs, Call& call) {
  for (const Input& input : inputs) {
    if (!slots_.build(input.items, frame_) || enter(call, nullptr).ending != guards::Ending::Returned)
      return false;
    frame_.isLaterCall = true;
  }
  call.branches.clear();
  return true;
}

void Harness::readSideEffects(Call& call) const {
  call.errorNumber = guards::errorNumber();
  if (const std::string_view text = guards::messages(); !text.empty() || !call.messages.empty())
    call.messages = text;
  call.streams.reset();
  call.streamFormat.reset();
  if (!call.returned()) return;
  for (const Slot* slot : streams_) {
    if (const std::optional<std::string> format = slot->streamFormat(frame_))
      call.streamFormat = call.streamFormat.value_or("") + *format;
    const std::optional<StreamState> state = slot->isStream ? slot->streamState(frame_) : std::nullopt;
    const StreamState sum = call.streams.value_or(StreamState{});
    if (state) call.streams = {sum.position + state->position, sum.flags | state->flags};
  }
}

guards::Outcome Harness::enter(Call& call, guards::Observer* observer) {
  const guards::Outcome outcome =
      guards::run([this] { entry_->thunk(frame_.arguments.data(), frame_.result); }, observer);
  call.ending = outcome.ending;
  call.work += guards::fuelUsed();
  for (const abi::BranchCounter* counter : guards::branchesHit())
    call.branches.push_back({counter->id, counter->hits});
  if (calls_ % kCallsPerFuelSample == 0) sampleFuel(call);
  return outcome;
}

// Estimates which file the fuel was spent in, by assuming that it is the file of the branch taken most often.
void Harness::sampleFuel(const Call& call) {
  const auto busiest = std::ranges::max_element(call.branches, {}, &BranchHits::hits);
  const FunctionId hot =
      busiest == call.branches.end() ? id_ : context_.program.functionWith(busiest->branch);
  context_.unitFuel[context_.program.home(hot).unit] += kCallsPerFuelSample * guards::fuelUsed();
}

void Harness::readStateAfterThrow(Call& call) {
  call.thrownFields = guards::thrownFields();
  call.after.setItems(ValueKind::Record, slots_.size());
  for (const Slot* slot : outputs_) {
    Value& state = call.after.items[slot->index];
    // What had no value before the call is not meant to be used after a throw.
    const bool outlives = slot->input != &Slot::kNoValue && !slot->isStream && !assumes();
    layout::Reading reading{arena()};
    if (outlives) slot->read(frame_, state, reading);
    if (!outlives || reading.cut || reading.broken) state.set(ValueKind::Unknown);
    call.work += kWorkPerValue * static_cast<std::int64_t>(layout::Reading::kMaxValues - reading.valuesLeft);
  }
}

void Harness::readOutputs(Call& call) {
  call.after.setItems(ValueKind::Record, slots_.size());
  const std::size_t mostValues = layout::Reading::kMaxValues + Allowance::extraOutput();
  layout::Reading reading{arena(), mostValues};
  for (const Slot* slot : outputs_) {
    Value& state = call.after.items[slot->index];
    if (slot->object && call.before.items[slot->index].kind == ValueKind::Unknown) {
      state.set(ValueKind::Unknown);
      continue;
    }
    slot->read(frame_, state, reading);
    call.work += kWorkPerValue * static_cast<std::int64_t>(state.items.size());
  }
  call.work += kWorkPerValue * static_cast<std::int64_t>(mostValues - reading.valuesLeft);
  if (reading.cut || reading.broken)
    call.trouble = reading.broken ? Call::Trouble::Unreadable : Call::Trouble::TooLarge;
}

Constants constantsOf(const Program& program, FunctionId function) {
  constexpr std::size_t kMaxFunctions = 24;  // the constants of distant callees would dilute the useful ones
  const std::vector<FunctionId> reached = program.reach(function).functions;
  Constants all;
  const auto addNew = [](auto& known, const auto& more) {
    for (const auto& constant : more) {
      if (std::find(known.begin(), known.end(), constant) == known.end()) known.push_back(constant);
    }
  };
  for (std::size_t i = 0; i < std::min(reached.size(), kMaxFunctions); ++i) {
    const Constants& own = program.function(reached[i]).constants;
    addNew(all.integers, own.integers);
    addNew(all.reals, own.reals);
    addNew(all.strings, own.strings);
  }
  return all;
}

}  // namespace saber::profiler::execution
