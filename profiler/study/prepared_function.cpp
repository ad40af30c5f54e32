#include "profiler/study/prepared_function.h"

#include <algorithm>

#include "profiler/replay/snapshots.h"

namespace saber::profiler::study {

using namespace execution;

PreparedFunction::PreparedFunction(Context& context, FunctionId function, CallModel callModel)
    : model(std::move(callModel)),
      harness(context, function, model.plan),
      inputs(harness),
      outputs(harness, inputs) {
  for (const evidence::RecordedObject& object : model.objects) context.snapshots().add(object);
  model.inputs.resize(inputs.size());
  model.outputs.resize(outputs.size());
  choosePrimary();
}

void PreparedFunction::choosePrimary() {
  const auto found =
      std::ranges::find_if(model.testInputs, [&](const Input& test) { return !hasNull(test); });
  primary_ = found == model.testInputs.end() ? harness.simplestInput() : *found;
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

evidence::CallRecord PreparedFunction::record(const Run& run) const {
  evidence::CallRecord call;
  call.inputs = inputs.record(run.input, [&](std::size_t port) {
    const Slot& slot = harness.slots()[inputs[port].path.slot];
    const bool isChanged = run.input.items[slot.index] != harness.simplestInput().items[slot.index];
    const bool isOnlyOverwritten = slot.isOutput && !slot.object;
    return model.inputs[port].influence != Influence::None || (isChanged && !isOnlyOverwritten);
  });
  if (!run.call.returned()) {
    call.ending = run.call.whyNotReturned();
    return call;
  }
  call.outputs = outputs.record(run.outputs, [&](std::size_t port) {
    const OutputRole role = model.outputs[port].role;
    return role >= OutputRole::Echo || !keepsRole(port, run) ||
           harness.slots()[outputs[port].path.slot].role == SlotRole::Result;
  });
  return call;
}

}  // namespace saber::profiler::study
