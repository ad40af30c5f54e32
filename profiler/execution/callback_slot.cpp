#include "profiler/execution/callback_slot.h"

#include <map>

#include "core/callbacks.h"
#include "core/reason.h"
#include "profiler/execution/stand_in.h"
#include "profiler/execution/user_callbacks.h"
#include "runtime/guards/guards.h"

namespace saber::profiler::execution {
namespace {

// The number that stands for one of the user's functions. It comes from the function's symbol, so it means
// the same in every slot and revision. It is positive, and larger than those of the stand-ins.
std::int64_t choiceOf(const Program& program, FunctionId function) {
  return static_cast<std::int64_t>(hashText(program.function(function).symbol) >> 33U | 1U << 30U);
}

// A stand-in has no state, so a std::function has nothing to copy or destroy.
bool manageNothing() {
  return false;
}

class CallbackSlot final : public Slot {
public:
  CallbackSlot(Context& context, const Passed& passed, TypeRef signature)
      : isWrapped_(passed.target->kind != TypeKind::Function),
        isIndirect_(passed.isIndirect),
        standIn_(context, signature, isWrapped_) {
    hidesState = signature->target == TypeId::Void && standIn_.hidesArguments();
  }

  void offer(std::int64_t choice, const abi::FunctionEntry* code) { userFunctions_.emplace(choice, code); }
  const abi::FunctionEntry* userFunctionIn(const Value& value) const {
    const auto found = userFunctions_.find(value.items[0].asInteger());
    return found == userFunctions_.end() ? nullptr : found->second;
  }

  bool build(const Value& value, Frame& frame) const override {
    const abi::FunctionEntry* own = userFunctionIn(value);
    void* code = own ? standIn_.install(index, {}, own->thunk)
                     : standIn_.install(index, static_cast<StandIn::Behaviour>(value.items[0].bits));
    if (!isWrapped_) return frame.pass(argument, own ? own->address : code), true;
    const std::array<void*, 4> function = {nullptr, nullptr, reinterpret_cast<void*>(manageNothing), code};
    std::byte* at = guards::allocate(sizeof function);
    if (!at) return false;
    std::memcpy(at, function.data(), sizeof function);
    isIndirect_ ? frame.pass(argument, at) : void(frame.arguments[argument] = at);
    return true;
  }

  void read(Frame& /*frame*/, Value& value, layout::Reading& /*reading*/) const override {
    const std::span<const double> received = StandIn::received(index);
    value.setItems(ValueKind::Record, 2);
    value.items[0].set(ValueKind::Unknown);
    value.items[1].setItems(ValueKind::List, received.size());
    for (std::size_t i = 0; i < received.size(); ++i) value.items[1].items[i].setReal(received[i]);
  }

private:
  bool isWrapped_;
  bool isIndirect_;
  StandIn standIn_;
  std::map<std::int64_t, const abi::FunctionEntry*> userFunctions_;
};

}  // namespace

std::unique_ptr<Slot> callbackSlot(Context& context, const Passed& passed, unsigned nesting) {
  const std::optional<TypeRef> signature = callbackSignature(context.program, passed.target);
  if (!signature) throw Unsupported(Reason{Cause::UnsupportedFunctionObject, {passed.target->name}});
  auto slot = std::make_unique<CallbackSlot>(context, passed, *signature);

  std::vector<Enumerator> choices{
      {"<rising stand-in>", 0}, {"<falling stand-in>", 1}, {"<scrambled stand-in>", 2}};
  if (nesting == 0) {
    for (const auto& [function, code] : userCallbacks(context, *signature)) {
      choices.push_back({context.program.function(function).name, choiceOf(context.program, function)});
      slot->offer(choices.back().value, code);
    }
  }
  const Shape* choice = context.keep(NumberShape{NumberKind::Enum, 32, false, std::move(choices)});
  slot->input = context.keep(RecordShape{.members = {{"", choice}, {"", &Slot::kNoValue}}});
  // A void callback is called for its side effects, so the arguments that it receives are an output.
  if ((*signature)->target == TypeId::Void) {
    const Shape* received =
        context.keep(SequenceShape{.element = context.keep(NumberShape{NumberKind::Real, 64})});
    slot->state = context.keep(RecordShape{.members = {{"", &Slot::kNoValue}, {"", received}}});
    slot->isOutput = true;
  }
  return slot;
}

bool passesUserCallback(const Slot& slot, const Value& value) {
  const auto* callback = dynamic_cast<const CallbackSlot*>(&slot);
  return callback && callback->userFunctionIn(value);
}

}  // namespace saber::profiler::execution
