#include "profiler/pairs/answers.h"

#include <algorithm>

namespace saber::profiler::pairs {
namespace {

using namespace evidence;
using study::OutputRole;

// Handing back an input is real work for a routine such as memcpy, which never does anything else. Getters,
// setters and scalar identity functions do not count as copy routines.
bool isCopyRoutine(const PairRunner& runner, SideIndex side, const PortPair& link) {
  const study::PreparedFunction& function = runner[side];
  const conversion::OutputPort& port = function.outputs[link[side]];
  const study::OutputModel& model = function.model.outputs[link[side]];
  if (model.role != OutputRole::Echo || port.view == View::TextAt) return false;
  const bool movesMember =
      port.name.role == SlotRole::This || function.inputs[model.echoOf].name.role == SlotRole::This;
  return runner.mapping().outputs.size() > 1 || !(port.shape->as<NumberShape>() || movesMember);
}

}  // namespace

Answer answerOf(const PairRunner& runner, SideIndex side, Lengths lengths) {
  const study::Run& run = runner.run(side);
  if (!run.call.returned()) return {run.call.hash(), run.call.hash()};
  Answer answer{0, 0};
  for (const PortPair& link : runner.mapping().outputs) {
    const Value& output = run.outputs[link[side]];
    const Hash hash = hashValue(output);
    answer.value = mix(answer.value, hash);
    const OutputRole role = runner[side].model.outputs[link[side]].role;
    if (!answer.pattern || role == OutputRole::Constant || role == OutputRole::Untouched) continue;
    const auto isHandedBack = [&](const PortPair& input) {
      const Value& given = runner[side].input(input[side], run);
      if (lengths == Lengths::AreHandedBack && given.isList() && output.isWhole())
        return output.bits == given.items.size();
      return order(output, given) == 0;
    };
    const auto& inputs = runner.mapping().inputs;
    const bool bothCopy = isCopyRoutine(runner, 0, link) && isCopyRoutine(runner, 1, link);
    const auto source = bothCopy ? inputs.end() : std::ranges::find_if(inputs, isHandedBack);
    answer.pattern = mix(*answer.pattern, source == inputs.end() ? hash : source - inputs.begin());
    if (source != inputs.end() && std::any_of(source + 1, inputs.end(), isHandedBack)) answer.pattern.reset();
  }
  return answer;
}

}  // namespace saber::profiler::pairs
