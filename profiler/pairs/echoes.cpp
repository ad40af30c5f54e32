#include "profiler/pairs/echoes.h"

#include <algorithm>

namespace saber::profiler {

void Echoes::noteAgreement() {
  const Run& run = duel_.run(0);
  for (std::size_t joint = 0; joint < outputs_.size(); ++joint) {
    JoinedOutput& output = outputs_[joint];
    std::erase_if(output.sources, [&](const Joint& input) {
      return !run.call.returned() || !duel_.outputEquals(joint, duel_[0].input(input[0], run));
    });
    if (output.varied) continue;
    const Hash hash =
        run.call.returned() ? hashValue(run.outputs[duel_.mapping().outputs[joint][0]]) : run.call.hash();
    output.varied = output.last && *output.last != hash;
    output.last = hash;
  }
}

// Rounding is the identity on whole numbers, and sorting is on sets, but neither always hands back its input.
// To pass on one number, or to get or set one member, is no copying.
bool Echoes::onlyCopies(SideIndex side, std::size_t joint, bool isAlone) const {
  const Specimen& specimen = duel_[side];
  const std::uint32_t index = duel_.mapping().outputs[joint][side];
  const OutputPort& port = specimen.outputs[index];
  const auto isMember = [&](const Leaf& leaf) {
    return specimen.subject.slots()[leaf.path.slot].role == SlotRole::This;
  };
  const bool isNoWork = isAlone && (port.shape->as<NumberShape>() || isMember(port) ||
                                    isMember(specimen.inputs[outputs_[joint].sources[0][side]]));
  return !isNoWork && port.view != View::TextAt && specimen.notes.outputs[index].role == OutputRole::Echo;
}

bool Echoes::explainSameness() const {
  if (std::ranges::any_of(outputs_, [](const JoinedOutput& output) { return output.sources.empty(); }))
    return false;
  const bool isAlone = outputs_.size() == 1;
  for (std::size_t joint = 0; joint < outputs_.size(); ++joint) {
    if (!onlyCopies(0, joint, isAlone) || !onlyCopies(1, joint, isAlone)) return true;
  }
  return false;
}

bool Echoes::explainNearness() const {
  const bool isAlone = std::ranges::count_if(outputs_, &JoinedOutput::varied) == 1;
  for (std::size_t joint = 0; joint < outputs_.size(); ++joint) {
    if (!outputs_[joint].varied) continue;
    if (outputs_[joint].sources.empty() || onlyCopies(0, joint, isAlone) || onlyCopies(1, joint, isAlone))
      return false;
  }
  return true;
}

}  // namespace saber::profiler
