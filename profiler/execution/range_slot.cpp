#include "profiler/execution/range_slot.h"

#include "layout/library/iterators.h"
#include "runtime/guards/guards.h"

namespace saber::profiler::execution {
namespace {

using layout::IteratorLayout;

// Its region's `extra` holds the addresses of the items, followed by null.
class RangeSlot final : public Slot {
public:
  explicit RangeSlot(const IteratorLayout& iterator) : iterator_(iterator) {}

  bool build(const Value& value, Frame& frame) const override {
    const std::size_t count = value.items.size();
    auto* places = reinterpret_cast<std::byte**>(guards::allocate((count + 1) * sizeof(std::byte*)));
    std::byte* first = guards::allocate(iterator_.size);
    std::byte* last = guards::allocate(iterator_.size);
    region(frame).extra = places;
    frame.arguments[argument] = first;
    frame.arguments[argument + 1] = last;
    return places && first && last && iterator_.buildRange(value, first, last, {places, count}, arena());
  }

  void read(Frame& frame, Value& value, layout::Reading& reading) const override {
    auto* places = static_cast<std::byte**>(region(frame).extra);
    const std::size_t count = guards::blockAround(places).size() / sizeof(std::byte*);
    if (count == 0) return layout::markBroken(value, reading);
    iterator_.readRange({places, count - 1}, value, reading);
  }

private:
  const IteratorLayout& iterator_;
};

class RangeEndSlot final : public Slot {
public:
  bool build(const Value& /*value*/, Frame& /*frame*/) const override { return true; }
};

}  // namespace

std::unique_ptr<Slot> rangeSlot(Context& context, FunctionId function, std::size_t parameter) {
  const std::vector<Parameter>& parameters = context.program.function(function).parameters;
  const TypeId type = parameters[parameter].type;
  const TypeRef declared = context.program.type(function, type);
  if (declared->kind != TypeKind::Record) return nullptr;
  const auto* iterator = dynamic_cast<const IteratorLayout*>(&context.layouts.of(declared));
  if (!iterator || context.layouts.whyNotBuildable(iterator->traits().item)) return nullptr;

  std::size_t earlier = 0;
  while (earlier < parameter && parameters[parameter - earlier - 1].type == type) ++earlier;
  if (earlier % 2 == 1) return std::make_unique<RangeEndSlot>();
  if (parameter + 1 == parameters.size() || parameters[parameter + 1].type != type) return nullptr;

  auto slot = std::make_unique<RangeSlot>(*iterator);
  slot->input = &iterator->rangeShape();
  slot->isOutput = iterator->traits().isWritable;
  if (slot->isOutput) slot->state = slot->input;
  slot->hidesState = context.layouts.hidesState(iterator->traits().item);
  return slot;
}

}  // namespace saber::profiler::execution
