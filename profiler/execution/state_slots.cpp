// Slots for what lies in assumed memory: the arguments that point into it, and that memory itself.
#include "profiler/assumed/assumed_state.h"
#include "profiler/execution/objects.h"
#include "profiler/execution/slots.h"

namespace saber::profiler::execution {
namespace {

using By = StateArgument::By;

class StateSlot final : public Slot {
public:
  StateSlot(assumed::AssumedState& assumed, const StateArgument& passed)
      : assumed_(assumed), passed_(passed), type_(assumed.types().of(passed.type)) {}

  bool build(const Value& value, Frame& frame) const override {
    std::byte* at = nullptr;
    if (value.kind == ValueKind::Assumed && passed_.by == By::Value) {
      // A thunk may copy an argument in whole registers.
      at = guards::allocate((type_.size + 15) / 16 * 16, passed_.type->alignment);
      if (at && !assumed_.memory().buildCopy(value, type_, at, {.name = name})) return false;
    } else if (value.kind == ValueKind::Assumed) {
      at = assumed_.memory().pointTo(value, &type_, {.name = name});
    } else if (!value.isNothing() && passed_.builder) {
      at = passed_.builder->make(value);
      if (at && passed_.mayBeAssumed && passed_.by != By::Value) assumed_.watch(at, type_, name);
    }
    if (!at && !(value.isNothing() && passed_.by == By::Pointer)) return false;
    passed_.by == By::Value ? void(frame.arguments[argument] = at) : frame.pass(argument, at);
    return true;
  }

private:
  assumed::AssumedState& assumed_;
  StateArgument passed_;
  const assumed::TypeNode& type_;
};

// The harness gives its input to assumed memory, because that must happen before and after the other slots
// are built. It also sets its output.
class MemorySlot final : public Slot {
public:
  bool build(const Value& /*value*/, Frame& /*frame*/) const override { return true; }
};

}  // namespace

std::unique_ptr<Slot> stateSlot(Context& context, const StateArgument& argument) {
  auto slot = std::make_unique<StateSlot>(context.state(), argument);
  ObjectShape object = argument.builder ? *argument.builder->shape().as<ObjectShape>() : ObjectShape{};
  if (argument.mayBeAssumed) {
    object.assumedSize = std::max<std::uint64_t>(argument.type->size, 1);
    slot->assumedType = argument.type;
  }
  slot->input = context.keep(std::move(object));
  slot->isNullable = argument.by == By::Pointer && argument.mayBeAssumed;
  if (slot->isNullable) slot->input = context.maybe(slot->input);
  return slot;
}

std::unique_ptr<Slot> memorySlot(Context& context) {
  auto slot = std::make_unique<MemorySlot>();
  slot->input = slot->state = &context.state().shapes().memory();
  slot->isOutput = true;
  return slot;
}

}  // namespace saber::profiler::execution
