#include "profiler/pairs/echoes.h"

#include <algorithm>

namespace saber::profiler {

void Echoes::noteAgreement() {
  const Run& run = duel_.run(0);
  for (std::size_t joint = 0; joint < sources_.size(); ++joint) {
    std::erase_if(sources_[joint], [&](const Joint& input) {
      return !run.call.returned() || !duel_.outputEquals(joint, duel_[0].input(input[0], run));
    });
  }
}

// Rounding is the identity on whole numbers, and sorting is on sets. Copying a buffer and swapping two values
// are work, if that is all that both ever do, but getting or setting a member is not.
bool Echoes::explainAll() const {
  if (sources_.empty() || std::ranges::any_of(sources_, &std::vector<Joint>::empty)) return false;
  for (const Joint& joint : duel_.mapping().outputs) {
    for (const SideIndex side : kSides) {
      const OutputPort& port = duel_[side].outputs[joint[side]];
      const auto isMember = [&](const Leaf& leaf) {
        return duel_[side].subject.slots()[leaf.path.slot].role == SlotRole::This;
      };
      const bool isNoWork = sources_.size() == 1 && (port.shape->as<NumberShape>() || isMember(port) ||
                                                     isMember(duel_[side].inputs[sources_[0][0][side]]));
      if (isNoWork || port.view == View::TextAt ||
          duel_[side].notes.outputs[joint[side]].role != OutputRole::Echo)
        return true;
    }
  }
  return false;
}

}  // namespace saber::profiler
