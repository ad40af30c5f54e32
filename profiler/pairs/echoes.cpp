#include "profiler/pairs/echoes.h"

#include <algorithm>

namespace saber::profiler::pairs {

void Echoes::noteAgreement() {
  const study::Run& run = runner_.run(0);
  for (std::size_t link = 0; link < outputs_.size(); ++link) {
    PairedOutput& output = outputs_[link];
    std::erase_if(output.sources, [&](const evidence::PortPair& input) {
      return !run.call.returned() || !runner_.outputEquals(link, runner_[0].input(input[0], run));
    });
    if (output.varied) continue;
    const Hash hash =
        run.call.returned() ? hashValue(run.outputs[runner_.mapping().outputs[link][0]]) : run.call.hash();
    output.varied = output.last && *output.last != hash;
    output.last = hash;
  }
}

// Whether the function is a copy routine such as memcpy. Rounding is the identity on whole numbers, and
// sorting is on sets, but neither always returns its input. Getters, setters and scalar identity functions do
// not count as copy routines.
bool Echoes::onlyCopies(evidence::SideIndex side, std::size_t link, bool isAlone) const {
  const study::PreparedFunction& prepared = runner_[side];
  const std::uint32_t index = runner_.mapping().outputs[link][side];
  const conversion::OutputPort& port = prepared.outputs[index];
  const auto isMember = [&](const conversion::Leaf& leaf) {
    return prepared.harness.slots()[leaf.path.slot].role == execution::SlotRole::This;
  };
  const bool isNoWork = isAlone && (port.shape->as<NumberShape>() || isMember(port) ||
                                    isMember(prepared.inputs[outputs_[link].sources[0][side]]));
  return !isNoWork && port.view != conversion::View::TextAt &&
         prepared.model.outputs[index].role == study::OutputRole::Echo;
}

bool Echoes::explainSameness() const {
  if (std::ranges::any_of(outputs_, [](const PairedOutput& output) { return output.sources.empty(); }))
    return false;
  const bool isAlone = outputs_.size() == 1;
  for (std::size_t link = 0; link < outputs_.size(); ++link) {
    if (!onlyCopies(0, link, isAlone) || !onlyCopies(1, link, isAlone)) return true;
  }
  return false;
}

bool Echoes::explainNearness() const {
  const bool isAlone = std::ranges::count_if(outputs_, &PairedOutput::varied) == 1;
  for (std::size_t link = 0; link < outputs_.size(); ++link) {
    if (!outputs_[link].varied) continue;
    if (outputs_[link].sources.empty() || onlyCopies(0, link, isAlone) || onlyCopies(1, link, isAlone))
      return false;
  }
  return true;
}

}  // namespace saber::profiler::pairs
