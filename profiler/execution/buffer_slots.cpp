// Slots that pass a pointer to several items: C strings, arrays and growable output buffers.
#include <algorithm>

#include "profiler/execution/allowance.h"
#include "profiler/execution/slots.h"
#include "runtime/guards/guards.h"

namespace saber::profiler::execution {
namespace {

using layout::Layout;
using layout::Reading;

// The capacity in items. A call that writes more does not count as evidence, because reading more back would
// cost more than it is worth.
std::size_t growableCapacity() {
  constexpr std::size_t kUsualCapacity = 2048;
  return kUsualCapacity + Allowance::extraOutput();
}

using Tied = extent::Tied;
using GrowableFor = extent::Growable::For;

void readItems(const std::byte* at, std::size_t count, const Layout& item, Value& list, Reading& reading) {
  list.setItems(ValueKind::List, count);
  item.readMany(at, list.items, reading);
}

class StringSlot final : public Slot {
public:
  explicit StringSlot(const Layout& character) : character_(character) {}

  bool build(const Value& value, Frame& frame) const override {
    if (!value.isNothing() &&
        !buildString(value, character_, isOutput, region(frame), frame.skewOf(index, character_.size)))
      return false;
    frame.pass(argument, region(frame).data);
    return true;
  }

  void read(Frame& frame, Value& value, Reading& reading) const override {
    readString(region(frame), character_, value, reading);
  }

private:
  const Layout& character_;
};

class ArraySlot final : public Slot {
public:
  ArraySlot(const Layout& item, std::optional<Tied> tie, std::uint64_t countLimit)
      : item_(item), tie_(tie), countLimit_(countLimit) {}

  bool build(const Value& value, Frame& frame) const override {
    const std::size_t rows = value.items.size();
    const std::size_t columns = !isGrid() ? 1 : rows == 0 ? 0 : value.items[0].items.size();
    if (std::max(rows, columns) > countLimit_) return false;
    Region& memory = region(frame);
    if (!value.isNothing()) {
      memory.size = rows * columns * item_.size;
      const std::size_t skew = frame.skewOf(index, item_.size);
      const std::size_t size = memory.size + (tie_ && tie_->isString ? item_.size : 0);
      memory.data = skew != 0 ? guards::allocateSkewed(size, skew) : guards::allocate(size, item_.alignment);
      if (!memory.data || !fill(value, memory.data)) return false;
    }
    memory.extra = const_cast<Value*>(&value);
    frame.pass(argument, memory.data);
    if (!tie_) return true;
    if (tie_->by == Tied::By::EndPointer) {
      frame.pass(tie_->parameter, memory.data + memory.size);
    } else {
      frame.pass(tie_->parameter, rows);
    }
    if (isGrid()) frame.pass(tie_->columns, columns);
    return true;
  }

  void read(Frame& frame, Value& value, Reading& reading) const override {
    const Region& memory = region(frame);
    if (!memory.data || guards::readableBytes(memory.data, memory.size) < memory.size)
      return value.set(ValueKind::Nothing);
    const auto& given = static_cast<const Value*>(memory.extra)->items;
    if (!isGrid()) return readItems(memory.data, given.size(), item_, value, reading);
    value.setItems(ValueKind::List, given.size());
    for (std::size_t row = 0; row < given.size(); ++row) {
      const std::size_t columns = given[row].items.size();
      readItems(memory.data + row * columns * item_.size, columns, item_, value.items[row], reading);
    }
  }

private:
  bool isGrid() const { return tie_ && tie_->by == Tied::By::RowsAndColumns; }

  bool fill(const Value& value, std::byte* at) const {
    if (!isGrid()) return item_.buildMany(value.items, at, arena());
    return std::all_of(value.items.begin(), value.items.end(), [&](const Value& row) {
      return item_.buildMany(row.items, std::exchange(at, at + row.items.size() * item_.size), arena());
    });
  }

  const Layout& item_;
  std::optional<Tied> tie_;  // its indices count arguments, including `this`
  std::uint64_t countLimit_;
};

class GrowableSlot final : public Slot {
public:
  GrowableSlot(const Layout& item, GrowableFor holds) : item_(item), holds_(holds) {}

  bool build(const Value& value, Frame& frame) const override {
    Region& memory = region(frame);
    if (!value.isNothing()) {
      memory.size = (holds_ == GrowableFor::OneNumber ? 1 : growableCapacity()) * item_.size;
      memory.data = guards::allocateGrowableBuffer(0, memory.size, frame.skewOf(index, item_.size));
      if (!memory.data) return false;
    }
    frame.pass(argument, memory.data);
    return true;
  }

  void read(Frame& frame, Value& value, Reading& reading) const override {
    const std::byte* growable = region(frame).data;
    const std::size_t count = growable ? guards::growableBufferSize(growable) / item_.size : 0;
    if (!growable || (count == 0 && holds_ != GrowableFor::Items)) return value.set(ValueKind::Nothing);
    if (holds_ == GrowableFor::OneNumber) return item_.read(growable, value, reading);
    readItems(growable, count, item_, value, reading);
    if (holds_ != GrowableFor::Text) return;
    // Text that lacks its terminator must not equal text that has one.
    value.items.back().bits == 0 ? value.items.pop_back() : value.items.push_back({});
  }

private:
  const Layout& item_;
  GrowableFor holds_;
};

std::unique_ptr<Slot> growableSlot(Context& context, const Layout& item, GrowableFor holds, bool nullable) {
  auto slot = std::make_unique<GrowableSlot>(item, holds);
  // Its only input is whether the pointer is null.
  if (nullable) slot->input = context.maybe(context.keep(RecordShape{}));
  slot->isNullable = nullable;
  slot->state =
      holds == GrowableFor::OneNumber ? &item.shape : context.keep(SequenceShape{.element = &item.shape});
  slot->isOutput = true;
  return slot;
}

}  // namespace

std::byte* buildString(const Value& text, const Layout& character, bool writable, Region& region,
                       std::size_t skew) {
  const std::size_t size = (text.items.size() + 1) * character.size;
  region.size = writable ? size + growableCapacity() * character.size : size;
  region.data =
      writable ? guards::allocateGrowableBuffer(size, region.size, skew) : guards::allocateSkewed(size, skew);
  return region.data && character.buildMany(text.items, region.data, arena()) ? region.data : nullptr;
}

void readString(const Region& region, const Layout& character, Value& text, Reading& reading) {
  const std::size_t count =
      region.data ? guards::readableBytes(region.data, region.size) / character.size : 0;
  if (count == 0) return text.set(ValueKind::Nothing);
  readItems(region.data, count, character, text, reading);
  const auto from = text.items.begin() + std::min(count - 1, region.furthest / character.size);
  const auto end = std::find_if(from, text.items.end(), [](const Value& item) { return item.bits == 0; });
  end == text.items.end() ? text.items.push_back({}) : void(text.items.erase(end, text.items.end()));
}

std::unique_ptr<Slot> bufferSlot(Context& context, const Passed& passed, const PointerUse& use,
                                 std::size_t firstArgument, std::uint64_t countLimit) {
  const bool isVoid = passed.target->kind == TypeKind::Void;
  const Layout& item = isVoid ? context.bytes() : context.layouts.of(passed.target);
  if (const auto* growable = std::get_if<extent::Growable>(&use.extent))
    return growableSlot(context, item, growable->holds, use.nullable);

  SequenceShape sequence{.element = &item.shape};
  std::optional<Tied> tie;
  if (const auto* fixed = std::get_if<extent::Fixed>(&use.extent)) sequence.length = fixed->count;
  if (const auto* tied = std::get_if<Tied>(&use.extent)) {
    tie = *tied;
    tie->parameter += firstArgument;
    tie->columns += firstArgument;
    if (tie->by == Tied::By::RowsAndColumns)
      sequence = {.element = context.keep(sequence), .rectangular = true};
  }
  const bool isTerminated = std::holds_alternative<extent::Terminated>(use.extent);
  sequence.zeroFree = isTerminated || (tie && tie->isString);

  std::unique_ptr<Slot> slot;
  if (isTerminated) {
    slot = std::make_unique<StringSlot>(item);
  } else {
    slot = std::make_unique<ArraySlot>(item, tie, countLimit);
  }
  slot->isNullable = use.nullable;
  slot->input = use.nullable ? context.maybe(context.keep(sequence)) : context.keep(sequence);
  slot->isOutput = passed.isWritable;
  if (slot->isOutput) slot->state = slot->input;
  return slot;
}

}  // namespace saber::profiler::execution
