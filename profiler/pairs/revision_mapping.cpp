#include "profiler/pairs/revision_mapping.h"

#include <algorithm>

#include "core/same_signature.h"
#include "generation/conform.h"
#include "profiler/pairs/output_agreement.h"

namespace saber::profiler::pairs {
namespace {

using namespace evidence;
using conversion::Leaf;
using conversion::PortKind;
using execution::Slot;

bool haveSameExtents(const execution::CallPlan& one, const execution::CallPlan& other) {
  const auto encoded = [](const execution::PointerUse& use) { return wire::encode(use.extent); };
  return std::ranges::equal(one.parameters, other.parameters, {}, encoded, encoded);
}

// All that the plan says about the slots that are no parameters.
auto stateOf(const Program& program, FunctionId id, const execution::CallPlan& plan) {
  const std::vector<GlobalId> reached = program.reach(id).globals;
  std::vector<std::tuple<std::string, std::uint64_t, bool, bool>> globals;
  for (const auto& [index, isInput, isOutput] : plan.globals) {
    const Global& global = program.global(reached.at(index));
    globals.emplace_back(global.name, program.unit(reached[index].unit).type(global.type).size, isInput,
                         isOutput);
  }
  return std::tuple(globals, plan.readsStandardInput, plan.callsKernel);
}

// Whether they have members of the same names and types, as far as they do not lead through pointers.
bool haveSameFields(const Shape& first, const Shape& second) {
  if (first.form.index() != second.form.index()) return false;
  if (const auto* number = first.as<NumberShape>())
    return number->bits == second.as<NumberShape>()->bits &&
           number->isSigned == second.as<NumberShape>()->isSigned;
  const auto* record = first.as<RecordShape>();
  return !record ||
         std::ranges::equal(record->members, second.as<RecordShape>()->members,
                            [](const Member& one, const Member& other) {
                              return one.name == other.name && haveSameFields(*one.shape, *other.shape);
                            });
}

bool keepsRepresentation(const Slot& first, const Slot& second) {
  if (!first.object && !second.object) return true;
  return first.state && second.state &&
         haveSameFields(withoutMaybe(*first.state), withoutMaybe(*second.state));
}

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
    const bool keepsTypes = takeSameParameters(runner_[0].harness.context().program, runner_[0].harness.id(),
                                               runner_[1].harness.id());
    return first.role == SlotRole::Argument && keepsTypes ? first.argument == second.argument
                                                          : first.name == second.name;
  }

  bool isSamePlace(const Leaf& first, const Leaf& second) const {
    return first.name.members == second.name.members &&
           first.name.isDereferenced == second.name.isDereferenced &&
           isSameSlot(slotOf(0, first), slotOf(1, second));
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

void alignRevisions(const Program& program, FunctionPair pair, std::array<study::CallModel, 2>& models) {
  const execution::CallPlan& older = models[0].plan;
  const execution::CallPlan& newer = models[1].plan;
  if (!takeSameParameters(program, pair[0], pair[1]) || !haveSameResult(program, pair[0], pair[1])) return;
  if (older.assumption != newer.assumption) {
    const SideIndex lender = older.assumption > newer.assumption ? 0 : 1;
    models[otherSide(lender)] = models[lender];
  } else if (!haveSameExtents(older, newer) &&
             stateOf(program, pair[0], older) == stateOf(program, pair[1], newer)) {
    std::vector<execution::GlobalUse> globals = newer.globals;
    models[1] = models[0];
    models[1].plan.globals = std::move(globals);
  }
}

bool beganWithDifferentObjects(const PairRunner& runner) {
  const std::array calls{&runner.run(0).call, &runner.run(1).call};
  if (calls[0]->assumed.builtObjects != calls[1]->assumed.builtObjects) return true;
  return std::ranges::any_of(runner.mapping().inputs, [&](const PortPair& link) {
    const Slot& first = runner[0].harness.slots()[runner[0].inputs[link[0]].path.slot];
    const Slot& second = runner[1].harness.slots()[runner[1].inputs[link[1]].path.slot];
    return first.object && second.object &&
           !agree(calls[0]->before.items[first.index], calls[1]->before.items[second.index], {0}) &&
           keepsRepresentation(first, second);
  });
}

Mapping mapRevisions(const PairRunner& runner) {
  return RevisionMapper(runner).map();
}

}  // namespace saber::profiler::pairs
