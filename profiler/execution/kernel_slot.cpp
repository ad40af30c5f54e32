// A slot that simulates the kernel for a function that makes system calls from inline assembly. Its value is
// a record of the results of the system calls (an input) and the requests as text (an output).
#include "profiler/execution/slots.h"
#include "runtime/guards/guards.h"

namespace saber::profiler::execution {
namespace {

class KernelSlot final : public Slot {
public:
  explicit KernelSlot(Context& context) {
    // A byte holds the usual error numbers, and descriptors and counts that are small enough to be handled.
    const Shape* answer = context.keep(NumberShape{NumberKind::Integer, 8});
    const Shape* answers = context.keep(SequenceShape{.element = answer});
    input = context.keep(RecordShape{.members = {{"answers", answers}, {"", &kNoValue}}});
    state = context.keep(RecordShape{.members = {{"", &kNoValue}, {"requests", context.text()}}});
    isOutput = true;
  }

  bool build(const Value& value, Frame& /*frame*/) const override {
    answers_.clear();
    for (const Value& answer : value.items[0].items)
      answers_.push_back(static_cast<std::int8_t>(answer.bits));
    guards::answerSystemCalls(answers_);
    return true;
  }

  void read(Frame& /*frame*/, Value& value, layout::Reading& reading) const override {
    value.setItems(ValueKind::Record, 2);
    value.items[0].set(ValueKind::Unknown);
    readText(guards::kernelUse().requests, value.items[1], reading);
  }

private:
  mutable std::vector<std::int8_t> answers_;  // the guards read them during the call
};

}  // namespace

std::unique_ptr<Slot> kernelSlot(Context& context) {
  return std::make_unique<KernelSlot>(context);
}

}  // namespace saber::profiler::execution
