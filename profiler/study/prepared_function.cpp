#include "profiler/study/prepared_function.h"

#include <algorithm>

#include "profiler/assumed/assumed_state.h"
#include "profiler/execution/passing.h"
#include "profiler/replay/snapshots.h"

namespace saber::profiler::study {

using namespace execution;

PreparedFunction::PreparedFunction(Context& context, FunctionId function, CallModel callModel)
    : model(std::move(callModel)),
      harness(context, function, model.plan),
      inputs(harness),
      outputs(harness, inputs) {
  for (const evidence::RecordedObject& object : model.objects) context.snapshots().add(object);
  for (const Input& test : model.testInputs) {
    if (harness.assumes()) harness.loadSymbolsOf(test);
  }
  model.inputs.resize(inputs.size());
  model.outputs.resize(outputs.size());
  choosePrimary();
}

void PreparedFunction::choosePrimary() {
  const auto found =
      std::ranges::find_if(model.testInputs, [&](const Input& test) { return !hasNull(test); });
  primary_ = found == model.testInputs.end() ? harness.simplestInput() : *found;
}

Input PreparedFunction::primaryOfFirstCall() const {
  Input input = primary_;
  for (std::size_t slot = 0; slot < input.items.size(); ++slot) {
    if (harness.slots()[slot].isStatic) input.items[slot] = harness.simplestInput().items[slot];
  }
  return input;
}

bool PreparedFunction::runOn(const conversion::PortValues& values, const Input& base, Run& result,
                             CallOptions options) {
  if (!inputs.assemble(values, base, result.input)) return false;
  run(result, options);
  return inputs.tookMembers(values, result.call);
}

bool PreparedFunction::hasNull(const Input& input) const {
  for (std::size_t i = 0; i < input.items.size(); ++i) {
    if (input.items[i].isNothing() && harness.slots()[i].acceptsNull) return true;
  }
  return false;
}

bool PreparedFunction::keepsRole(std::size_t output, const Run& run) const {
  const OutputModel& known = model.outputs[output];
  const Value& value = run.outputs[output];
  if (value.isNothing() && hasNull(run.input)) return true;
  switch (known.role) {
    case OutputRole::Constant:
      return value == known.constant;
    case OutputRole::Untouched:
    case OutputRole::Echo:
      return order(value, input(known.echoOf, run)) == 0;
    default:
      return true;
  }
}

bool PreparedFunction::writes(std::size_t output) const {
  const OutputModel& known = model.outputs[output];
  if (known.role != OutputRole::Constant) return known.role >= OutputRole::Echo;
  // The other slots always have a value, which is empty if nothing happened.
  const SlotRole role = harness.slots()[outputs[output].path.slot].role;
  const bool isVariable = !outputs[output].isPrinted && role != SlotRole::Kernel && role != SlotRole::Memory;
  return isVariable || !known.constant.items.empty();
}

evidence::InputOrigin PreparedFunction::originOf(const Run& run) const {
  using evidence::InputOrigin;
  if (run.call.assumed.isUsed) {
    const auto real =
        std::ranges::find(model.realInputs, hashValue(run.input), &std::pair<Hash, InputOrigin>::first);
    return real == model.realInputs.end() ? InputOrigin::Assumed : real->second;
  }
  const auto has = [&](ValueKind kind) {
    return std::ranges::count(run.input.items, kind, &Value::kind) > 0;
  };
  return has(ValueKind::Calls)      ? InputOrigin::Built
         : has(ValueKind::Snapshot) ? InputOrigin::Recorded
                                    : InputOrigin::Generated;
}

void PreparedFunction::addAssumedPlaces(const Run& run, const evidence::Circumstances* circumstances,
                                        evidence::CallRecord& call) {
  Call again;
  harness.run(run.input, again, {.circumstances = circumstances});
  if (again.trouble == Call::Trouble::NotBuilt) return;
  assumed::AssumedState& state = harness.context().state();
  for (std::size_t i = 0; i < harness.slots().size(); ++i) {
    if (run.input.items[i].kind == ValueKind::Assumed)
      state.describeArgument(harness.slots()[i].name, run.input.items[i], call.inputs);
  }
  std::ranges::move(state.describeInputs(), std::back_inserter(call.inputs));
  if (!again.returned()) return;
  if (again.after.items.back().kind == ValueKind::Digest && harness.function().result != TypeId::Void) {
    const assumed::TypeNode& type = state.types().of(
        withoutIterator(harness.context().program.type(harness.id(), harness.function().result)));
    state.describeObject("result", static_cast<const std::byte*>(harness.frame().result), type, call.outputs);
  }
  std::ranges::move(state.describeOutputs(), std::back_inserter(call.outputs));
}

std::vector<evidence::PortValue> PreparedFunction::recordInputs(const Input& input) const {
  return inputs.record(input, [&](std::size_t port) {
    const Slot& slot = harness.slots()[inputs[port].path.slot];
    if (slot.role == SlotRole::Memory || input.items[slot.index].kind == ValueKind::Assumed) return false;
    const bool isChanged = input.items[slot.index] != harness.simplestInput().items[slot.index];
    const bool isOnlyOverwritten = slot.isOutput && !slot.object;
    if (slot.isStatic && !isChanged) return false;
    return model.inputs[port].influence != Influence::None || (isChanged && !isOnlyOverwritten);
  });
}

evidence::CallRecord PreparedFunction::record(const Run& run, const evidence::Circumstances* circumstances) {
  evidence::CallRecord call{recordInputs(run.input)};
  if (run.call.returned()) {
    call.outputs = outputs.record(run.outputs, [&](std::size_t port) {
      if (isMemory(outputs[port]) || run.outputs[port].kind == ValueKind::Digest) return false;
      return writes(port) || !keepsRole(port, run) ||
             harness.slots()[outputs[port].path.slot].role == SlotRole::Result;
    });
  } else {
    call.ending = run.call.whyNotReturned();
  }
  if (harness.assumes()) addAssumedPlaces(run, circumstances, call);
  return call;
}

}  // namespace saber::profiler::study
