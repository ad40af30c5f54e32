#include "profiler/debugging/replacement_outputs.h"

#include <set>

#include "core/reason.h"
#include "generation/conform.h"
#include "generation/parts.h"
#include "profiler/execution/passing.h"

namespace saber::profiler::debugging {
namespace {

using namespace execution;
using namespace evidence;
using conversion::OutputPort;

[[noreturn]] void refuse(const AccessPath& name) {
  throw Unsupported(Reason{Cause::OutputNotConvertible, {expressionOf({name})}});
}

// Computes the subject's slots after its call, with the candidate's outputs in place of its own.
class OutputReplacer {
public:
  explicit OutputReplacer(const pairs::PairRunner& runner)
      : runner_(runner), harness_(runner[0].harness), own_(runner.run(0)) {
    old_ = own_.call.returned() ? own_.call.after : stateBefore();
    state_ = old_;
  }

  std::vector<Output> replace() {
    const std::vector<PortPair>& links = runner_.mapping().outputs;
    for (std::size_t i = 0; i < links.size(); ++i) {
      if (!own_.call.returned() || !runner_.outputAgrees(i))
        take(runner_[0].outputs[links[i][0]], runner_.run(1).outputs[links[i][1]]);
    }
    std::vector<Output> outputs;
    for (const std::uint32_t slot : changed_) outputs.push_back(outputOf(harness_.slots()[slot]));
    return outputs;
  }

private:
  // The starting state for a call that did not return. Outputs that had no input get their simplest values.
  Value stateBefore() const {
    Value state = own_.input;
    for (std::size_t i = 0; i < state.items.size(); ++i) {
      const Slot& slot = harness_.slots()[i];
      if (!slot.isOutput) continue;
      if (slot.object) {
        state.items[i] = own_.call.before.items[i];
      } else if (slot.input != slot.state) {
        state.items[i] = simplestValue(conversion::heldShape(slot, *slot.state));
      }
    }
    return state;
  }

  Value& change(const OutputPort& port) {
    changed_.insert(port.path.slot);
    return port.path.in(state_);
  }

  void set(const OutputPort& port, Value value) {
    if (value.kind == ValueKind::Place) {
      value.tag = positionOfPartner(value.tag, port);
      change(port) = std::move(value);
      return;
    }
    const auto* sequence = withoutMaybe(*port.shape).as<SequenceShape>();
    if (sequence && sequence->arrangement == Arrangement::Unordered) sortItems(value);
    Value converted;
    if (!generation::convert(value, *port.shape, converted)) refuse(port.name);
    change(port) = std::move(converted);
  }

  void take(const OutputPort& port, const Value& value) {
    if (port.isPrinted) throw Unsupported(Reason{Cause::OutputIsPrinted});
    if (value.kind == ValueKind::Unknown || value.kind == ValueKind::Digest || runner_[0].isMemory(port))
      refuse(port.name);
    const OutputPort& main = runner_[0].outputs[port.covers.front()];
    const OutputPort& second = runner_[0].outputs[port.covers.back()];
    if (port.view == conversion::View::Prefix) {
      Value items = value;
      const std::vector<Value>& rest = main.path.in(old_).items;
      for (std::size_t i = items.items.size(); i < rest.size(); ++i) items.items.push_back(rest[i]);
      set(main, std::move(items));
      set(second, Value::natural(value.items.size()));
    } else if (port.view == conversion::View::Guarded) {
      if (!value.isNothing()) set(main, value);
      set(second, Value::integer(value.isNothing() ? 0 : 1));
    } else {
      set(main, value);
    }
  }

  // The position of the subject's argument that corresponds to this slot of the candidate.
  std::uint32_t positionOfPartner(std::uint32_t theirSlot, const OutputPort& port) const {
    const auto search = [&](const std::vector<PortPair>& links, const auto& own,
                            const auto& theirs) -> const Slot* {
      for (const PortPair& link : links) {
        const Slot& slot = harness_.slots()[own[link[0]].path.slot];
        const bool isPassed = slot.role == SlotRole::Argument || slot.role == SlotRole::This;
        if (isPassed && theirs[link[1]].path.slot == theirSlot) return &slot;
      }
      return nullptr;
    };
    const Slot* slot = search(runner_.mapping().outputs, runner_[0].outputs, runner_[1].outputs);
    if (slot == nullptr) slot = search(runner_.mapping().inputs, runner_[0].inputs, runner_[1].inputs);
    const bool isResult =
        harness_.slots()[port.path.slot].role == SlotRole::Result && port.path.members.empty();
    if (slot == nullptr || !isResult) refuse(port.name);
    return slot->argument;
  }

  GlobalId globalOf(const Slot& slot) const {
    std::size_t earlier = 0;
    for (std::size_t i = 0; i < slot.index; ++i)
      earlier += harness_.slots()[i].role == SlotRole::Global ? 1 : 0;
    return harness_.context()
        .program.reach(harness_.id())
        .globals.at(harness_.plan().globals.at(earlier).index);
  }

  // Flattens the rows of a grid in `value`.
  Pointee::Extent extentOf(const Slot& slot, Value& value) const {
    using enum Pointee::Extent;
    if (slot.role == SlotRole::This) return One;
    const std::size_t parameter = slot.argument - (harness_.function().takesObject() ? 1 : 0);
    Context& context = harness_.context();
    const Passing how =
        execution::classify(
            context, context.program.type(harness_.id(), harness_.function().parameters[parameter].type), 0)
            .how;
    if (how == Passing::Nodes) return Nodes;
    if (how != Passing::Buffer) return One;

    const Extent& extent = harness_.plan().parameters[parameter].extent;
    if (std::holds_alternative<execution::extent::Single>(extent)) return One;
    if (std::holds_alternative<execution::extent::Terminated>(extent)) return String;
    if (const auto* growable = std::get_if<execution::extent::Growable>(&extent)) {
      return growable->holds == execution::extent::Growable::For::OneNumber ? One
             : growable->holds == execution::extent::Growable::For::Text    ? String
                                                                            : Items;
    }
    if (const auto* tie = std::get_if<execution::extent::Tied>(&extent);
        tie && tie->by == execution::extent::Tied::By::RowsAndColumns) {
      value.items = generation::joinRows(value).items;
    }
    return Items;
  }

  Output outputOf(const Slot& slot) const {
    Output output{.value = state_.items[slot.index]};
    // If the call did not return, the rerun skips it. A slot that is only an output then holds no old object.
    if (own_.call.returned() || slot.input != &Slot::kNoValue) output.old = old_.items[slot.index];
    if (slot.role == SlotRole::Global) {
      output.where = Variable{globalOf(slot)};
    } else if (slot.role != SlotRole::Result) {
      output.where = Pointee{static_cast<std::uint32_t>(slot.argument), extentOf(slot, output.value)};
    }
    return output;
  }

  const pairs::PairRunner& runner_;
  const Harness& harness_;
  const study::Run& own_;
  Value old_;
  Value state_;
  std::set<std::uint32_t> changed_;
};

}  // namespace

std::vector<Output> replacementOutputs(const pairs::PairRunner& runner) {
  if (!runner.run(1).call.returned()) throw Unsupported(Reason{Cause::OutputIsException});
  return OutputReplacer(runner).replace();
}

}  // namespace saber::profiler::debugging
