#include "profiler/study/specimen.h"

#include <algorithm>

#include "profiler/replay/snapshots.h"

namespace saber::profiler {

Specimen::Specimen(Context& context, FunctionId function, Notes theNotes)
    : notes(std::move(theNotes)),
      subject(context, function, notes.plan),
      inputs(subject),
      outputs(subject, inputs) {
  for (const RecordedObject& object : notes.objects) context.snapshots().add(object);
  notes.inputs.resize(inputs.size());
  notes.outputs.resize(outputs.size());
  choosePrimary();
}

void Specimen::choosePrimary() {
  const auto found =
      std::find_if(notes.tests.begin(), notes.tests.end(), [&](const Input& test) { return !hasNull(test); });
  primary_ = found == notes.tests.end() ? subject.simplestInput() : *found;
}

bool Specimen::runOn(const PortValues& values, const Input& base, Run& result, Watch watch) {
  if (!inputs.assemble(values, base, result.input)) return false;
  run(result, watch);
  return inputs.tookMembers(values, result.call);
}

bool Specimen::hasNull(const Input& input) const {
  for (std::size_t i = 0; i < input.items.size(); ++i) {
    if (input.items[i].isNothing() && subject.slots()[i].acceptsNull) return true;
  }
  return false;
}

bool Specimen::keepsRole(std::size_t output, const Run& run) const {
  const OutputNote& note = notes.outputs[output];
  const Value& value = run.outputs[output];
  if (value.isNothing() && hasNull(run.input)) return true;
  switch (note.role) {
    case OutputRole::Constant:
      return value == note.constant;
    case OutputRole::Untouched:
    case OutputRole::Echo:
      return order(value, input(note.echoOf, run)) == 0;
    default:
      return true;
  }
}

std::string Specimen::showInput(const Run& run) const {
  const std::string shown = inputs.show(run.input, [&](std::size_t port) {
    const Slot& slot = subject.slots()[inputs[port].path.slot];
    const bool isChanged = run.input.items[slot.index] != subject.simplestInput().items[slot.index];
    const bool isOnlyOverwritten = slot.isOutput && !slot.object;
    return notes.inputs[port].influence != Influence::None || (isChanged && !isOnlyOverwritten);
  });
  return shown.empty() ? "no input" : shown;
}

std::string Specimen::showOutput(const Run& run) const {
  if (!run.call.returned()) return run.call.describeEnding();
  return outputs.show(run.outputs, [&](std::size_t port) {
    const OutputRole role = notes.outputs[port].role;
    return role >= OutputRole::Echo || !keepsRole(port, run) ||
           subject.slots()[outputs[port].path.slot].role == SlotRole::Result;
  });
}

}  // namespace saber::profiler
