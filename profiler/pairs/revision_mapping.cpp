#include "profiler/pairs/revision_mapping.h"

#include <algorithm>

#include "generation/conform.h"
#include "profiler/pairs/output_agreement.h"

namespace saber::profiler::pairs {
namespace {

using namespace evidence;
using conversion::Leaf;
using conversion::PortKind;
using execution::Slot;

class RevisionMapper {
public:
  explicit RevisionMapper(const PairRunner& runner) : runner_(runner) {}

  Mapping map() {
    for (std::uint32_t first = 0; first < runner_[0].inputs.size(); ++first) {
      for (std::uint32_t second = 0; second < runner_[1].inputs.size(); ++second) joinInputs({first, second});
    }
    for (std::uint32_t first = 0; first < runner_[0].outputs.size(); ++first) {
      for (std::uint32_t second = 0; second < runner_[1].outputs.size(); ++second)
        joinOutputs({first, second});
    }
    for (const SideIndex side : kSides) {
      for (std::size_t output = 0; output < runner_[side].outputs.size(); ++output) {
        const conversion::OutputPort& port = runner_[side].outputs[output];
        if (!pairWith(mapping_.outputs, side, output) && !isInOther(side, port))
          runner_[side].model.outputs[output].role = study::OutputRole::Unusable;
      }
    }
    return std::move(mapping_);
  }

private:
  const Slot& slotOf(SideIndex side, const Leaf& port) const {
    return runner_[side].harness.slots()[port.path.slot];
  }

  // With another number of parameters, an unedited caller would not compile, and only the names are left.
  bool isSameSlot(const Slot& first, const Slot& second) const {
    if (first.role != second.role) return false;
    const Function& older = runner_[0].harness.function();
    const Function& newer = runner_[1].harness.function();
    const auto typeName = [&](SideIndex side, const Parameter& parameter) -> const std::string& {
      return runner_[side].harness.context().program.type(runner_[side].harness.id(), parameter.type)->name;
    };
    const bool keepsTypes = std::ranges::equal(
        older.parameters, newer.parameters,
        [&](const Parameter& one, const Parameter& other) { return typeName(0, one) == typeName(1, other); });
    if (first.role == SlotRole::Argument && keepsTypes)
      return first.argument - older.takesObject() == second.argument - newer.takesObject();
    return first.name == second.name;
  }

  bool isSamePlace(const Leaf& first, const Leaf& second) const {
    return first.name.members == second.name.members && isSameSlot(slotOf(0, first), slotOf(1, second));
  }

  static std::vector<std::string> fieldsOf(const Slot& slot) {
    std::vector<std::string> fields;
    if (const auto* record = slot.state ? withoutMaybe(*slot.state).as<RecordShape>() : nullptr) {
      for (const Member& member : record->members)
        fields.push_back(member.name + std::to_string(member.shape->form.index()));
    }
    return fields;
  }

  static bool keepsRepresentation(const Slot& first, const Slot& second) {
    return !(first.object || second.object) || fieldsOf(first) == fieldsOf(second);
  }

  void joinInputs(const PortPair& link) {
    const conversion::InputPort& first = runner_[0].inputs[link[0]];
    const conversion::InputPort& second = runner_[1].inputs[link[1]];
    if (first.kind != second.kind || first.kind == PortKind::Member || !isSamePlace(first, second) ||
        runner_[0].isStatic(first))
      return;
    if (first.kind == PortKind::Presence || generation::convertible(*first.shape, *second.shape))
      mapping_.inputs.push_back(link);
  }

  void joinOutputs(const PortPair& link) {
    const conversion::OutputPort& first = runner_[0].outputs[link[0]];
    const conversion::OutputPort& second = runner_[1].outputs[link[1]];
    if (first.view == View::Plain && second.view == View::Plain && isSamePlace(first, second) &&
        !runner_[0].isStatic(first) && keepsRepresentation(slotOf(0, first), slotOf(1, second)) &&
        areComparable(first, second))
      mapping_.outputs.push_back(link);
  }

  // Whether a caller of the other revision could look at this output too.
  bool isInOther(SideIndex side, const conversion::OutputPort& port) const {
    if (port.view != View::Plain || slotOf(side, port).object) return false;
    if (port.name.members.empty() && port.name.role != SlotRole::Result) return true;
    const conversion::OutputPorts& others = runner_[otherSide(side)].outputs;
    for (std::size_t i = 0; i < others.size(); ++i) {
      if (side == 0 ? isSamePlace(port, others[i]) : isSamePlace(others[i], port)) return true;
    }
    return false;
  }

  const PairRunner& runner_;
  Mapping mapping_;
};

}  // namespace

Mapping mapRevisions(const PairRunner& runner) {
  return RevisionMapper(runner).map();
}

}  // namespace saber::profiler::pairs
