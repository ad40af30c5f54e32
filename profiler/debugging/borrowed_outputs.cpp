#include "profiler/debugging/borrowed_outputs.h"

#include <set>

#include "core/error.h"
#include "profiler/execution/passing.h"
#include "profiler/generation/conform.h"

namespace saber::profiler {
namespace {

using recording::Output;
using recording::Pointee;

[[noreturn]] void refuse(const std::string& name) {
  throw Unsupported("its value for " + name + " cannot be converted");
}

// The subject's slots after a call, as the outputs of the other side change them.
class Borrower {
public:
  explicit Borrower(const Duel& duel) : duel_(duel), subject_(duel[0].subject), own_(duel.run(0)) {
    old_ = own_.call.returned() ? own_.call.after : stateBefore();
    state_ = old_;
  }

  std::vector<Output> borrow() {
    const std::vector<Joint>& joints = duel_.mapping().outputs;
    for (std::size_t i = 0; i < joints.size(); ++i) {
      if (!own_.call.returned() || !duel_.outputAgrees(i))
        take(duel_[0].outputs[joints[i][0]], duel_.run(1).outputs[joints[i][1]]);
    }
    std::vector<Output> outputs;
    for (const std::uint32_t slot : changed_) outputs.push_back(outputOf(subject_.slots()[slot]));
    return outputs;
  }

private:
  // For a call that did not return. What it had no input for is as simple as can be.
  Value stateBefore() const {
    Value state = own_.input;
    for (std::size_t i = 0; i < state.items.size(); ++i) {
      const Slot& slot = subject_.slots()[i];
      if (!slot.isOutput) continue;
      if (slot.object) {
        state.items[i] = own_.call.before.items[i];
      } else if (slot.input != slot.state) {
        state.items[i] = simplestValue(heldShape(slot, *slot.state));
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
    if (port.isPrinted) throw Unsupported("printed text cannot be replaced in a test");
    if (value.kind == ValueKind::Unknown) refuse(port.name);
    const OutputPort& main = duel_[0].outputs[port.covers.front()];
    const OutputPort& second = duel_[0].outputs[port.covers.back()];
    if (port.view == View::Prefix) {
      Value items = value;
      const std::vector<Value>& rest = main.path.in(old_).items;
      for (std::size_t i = items.items.size(); i < rest.size(); ++i) items.items.push_back(rest[i]);
      set(main, std::move(items));
      set(second, Value::natural(value.items.size()));
    } else if (port.view == View::Guarded) {
      if (!value.isNothing()) set(main, value);
      set(second, Value::integer(value.isNothing() ? 0 : 1));
    } else {
      set(main, value);
    }
  }

  // Of the subject's argument that stands for this slot of the other side.
  std::uint32_t positionOfPartner(std::uint32_t theirSlot, const OutputPort& port) const {
    const auto search = [&](const std::vector<Joint>& joints, const auto& own,
                            const auto& theirs) -> const Slot* {
      for (const Joint& joint : joints) {
        const Slot& slot = subject_.slots()[own[joint[0]].path.slot];
        const bool isPassed = slot.role == SlotRole::Argument || slot.role == SlotRole::This;
        if (isPassed && theirs[joint[1]].path.slot == theirSlot) return &slot;
      }
      return nullptr;
    };
    const Slot* slot = search(duel_.mapping().outputs, duel_[0].outputs, duel_[1].outputs);
    if (slot == nullptr) slot = search(duel_.mapping().inputs, duel_[0].inputs, duel_[1].inputs);
    const bool isResult =
        subject_.slots()[port.path.slot].role == SlotRole::Result && port.path.members.empty();
    if (slot == nullptr || !isResult) refuse(port.name);
    return slot->argument;
  }

  GlobalId globalOf(const Slot& slot) const {
    std::size_t earlier = 0;
    for (std::size_t i = 0; i < slot.index; ++i)
      earlier += subject_.slots()[i].role == SlotRole::Global ? 1 : 0;
    return subject_.context()
        .program.reach(subject_.id())
        .globals.at(subject_.plan().globals.at(earlier).index);
  }

  // Flattens the rows of a grid in `value`.
  Pointee::Extent extentOf(const Slot& slot, Value& value) const {
    using enum Pointee::Extent;
    if (slot.role == SlotRole::This) return One;
    const std::size_t parameter = slot.argument - (subject_.function().takesObject() ? 1 : 0);
    Context& context = subject_.context();
    const Passing how =
        classify(context, context.program.type(subject_.id(), subject_.function().parameters[parameter].type),
                 0)
            .how;
    if (how == Passing::Nodes) return Nodes;
    if (how != Passing::Buffer) return One;

    const Extent& extent = subject_.plan().parameters[parameter].extent;
    if (std::holds_alternative<extent::Single>(extent)) return One;
    if (std::holds_alternative<extent::Terminated>(extent)) return String;
    if (const auto* room = std::get_if<extent::Room>(&extent)) {
      return room->holds == extent::Room::For::OneNumber ? One
             : room->holds == extent::Room::For::Text    ? String
                                                         : Items;
    }
    if (const auto* tie = std::get_if<extent::Tied>(&extent);
        tie && tie->by == extent::Tied::By::RowsAndColumns) {
      std::vector<Value> items;
      for (const Value& row : value.items) items.insert(items.end(), row.items.begin(), row.items.end());
      value.items = std::move(items);
    }
    return Items;
  }

  Output outputOf(const Slot& slot) const {
    Output output{.value = state_.items[slot.index]};
    // A call that is skipped constructs nothing.
    if (own_.call.returned() || slot.input != &Slot::kNoValue) output.old = old_.items[slot.index];
    if (slot.role == SlotRole::Global) {
      output.where = recording::Variable{globalOf(slot)};
    } else if (slot.role != SlotRole::Result) {
      output.where = Pointee{static_cast<std::uint32_t>(slot.argument), extentOf(slot, output.value)};
    }
    return output;
  }

  const Duel& duel_;
  const Subject& subject_;
  const Run& own_;
  Value old_;
  Value state_;
  std::set<std::uint32_t> changed_;
};

}  // namespace

std::vector<Output> borrowedOutputs(const Duel& duel) {
  if (!duel.run(1).call.returned()) throw Unsupported("an exception cannot be put into a test");
  return Borrower(duel).borrow();
}

}  // namespace saber::profiler
