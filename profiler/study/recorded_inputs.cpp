#include "profiler/study/recorded_inputs.h"

#include <algorithm>

#include "profiler/conversion/inputs.h"
#include "profiler/execution/passing.h"
#include "profiler/generation/conform.h"
#include "profiler/layout/type_layout.h"
#include "profiler/replay/replay.h"
#include "profiler/replay/snapshots.h"

namespace saber::profiler {
namespace {

// A longer buffer would make each call on it, and on its mutants, slow.
constexpr std::size_t kMostItems = 4096;

// The reverse of Slot::build: reads the slots' values from a call's restored arguments.
class ArgumentReader {
public:
  ArgumentReader(Subject& subject, const std::vector<void*>& arguments)
      : subject_(subject),
        context_(subject.context()),
        arguments_(arguments),
        first_(subject.function().takesObject()) {}

  // Leaves `value` as it is if the slot takes nothing from memory.
  bool read(const Slot& slot, const Passed* passed, Value& value) {
    layout::Reading reading{arena()};
    if (slot.role == SlotRole::Global) {
      Frame unused;
      slot.read(unused, value, reading);
    } else if (slot.role == SlotRole::This) {
      const TypeRef owner = context_.program.type(subject_.id(), subject_.function().owner);
      readOne(layout::loadPointer(arguments_[0]), owner, value, reading);
    } else if (passed->how == Passing::ByValue || passed->how == Passing::Nodes) {
      readOne(static_cast<const std::byte*>(arguments_[slot.argument]), passed->type, value, reading);
    } else if (passed->how == Passing::Referent || passed->how == Passing::Buffer) {
      readPointer(slot, *passed, value, reading);
    }
    return !reading.cut && !reading.broken;
  }

private:
  void readOne(const std::byte* at, TypeRef type, Value& value, layout::Reading& reading) {
    const layout::Layout& layout = context_.layouts.of(type);
    reading.broken |= guards::readableBytes(at, layout.size) < layout.size;
    if (!reading.broken) layout.read(at, value, reading);
  }

  static void readItems(const std::byte* at, std::uint64_t count, const layout::Layout& item, Value& list,
                        layout::Reading& reading) {
    reading.broken |= count > kMostItems || guards::readableBytes(at, count * item.size) < count * item.size;
    if (reading.broken) return;
    list.setItems(ValueKind::List, count);
    item.readMany(at, list.items, reading);
  }

  static std::size_t itemsLeft(const std::byte* at, const layout::Layout& item) {
    return guards::readableBytes(at, kMostItems * item.size) / std::max<std::size_t>(item.size, 1);
  }

  static void readText(const std::byte* at, const layout::Layout& character, Value& text,
                       layout::Reading& reading) {
    if (at == nullptr) return text.set(ValueKind::Nothing);
    readItems(at, itemsLeft(at, character), character, text, reading);
    const auto end =
        std::find_if(text.items.begin(), text.items.end(), [](const Value& item) { return item.bits == 0; });
    reading.broken |= end == text.items.end();
    text.items.erase(end, text.items.end());
  }

  // A negative count is too large for `readItems`.
  std::uint64_t countIn(std::uint32_t parameter, layout::Reading& reading) {
    Value count;
    readOne(static_cast<const std::byte*>(arguments_[first_ + parameter]),
            context_.program.type(subject_.id(), subject_.function().parameters[parameter].type), count,
            reading);
    return count.bits;
  }

  void readTied(const std::byte* at, const extent::Tied& tie, const layout::Layout& item, Value& value,
                layout::Reading& reading) {
    if (tie.by == extent::Tied::By::EndPointer) {
      const auto bytes =
          static_cast<std::uint64_t>(layout::loadPointer(arguments_[first_ + tie.parameter]) - at);
      return readItems(at, bytes / std::max<std::size_t>(item.size, 1), item, value, reading);
    }
    const std::uint64_t count = countIn(tie.parameter, reading);
    if (tie.by == extent::Tied::By::Count) return readItems(at, count, item, value, reading);
    const std::uint64_t columns = countIn(tie.columns, reading);
    reading.broken |= count > kMostItems;
    value.setItems(ValueKind::List, reading.broken ? 0 : count);
    for (Value& row : value.items) {
      readItems(at, columns, item, row, reading);
      if (!reading.broken) at += columns * item.size;
    }
  }

  void readPointer(const Slot& slot, const Passed& passed, Value& value, layout::Reading& reading) {
    const std::byte* at = layout::loadPointer(arguments_[slot.argument]);
    const Extent& extent = subject_.plan().parameters[slot.argument - first_].extent;
    // Null with a count of zero is an empty range.
    if (at == nullptr && (slot.isNullable || !std::holds_alternative<extent::Tied>(extent)))
      return value.set(ValueKind::Nothing);
    const layout::Layout& item =
        passed.target->kind == TypeKind::Void ? context_.bytes() : context_.layouts.of(passed.target);
    std::visit(Overloaded{
                   [&](extent::Single) {
                     if (!passed.isWritable || !isCharacterPointer(passed.target))
                       return readOne(at, passed.target, value, reading);
                     reading.broken |= guards::readableBytes(at, sizeof at) < sizeof at;
                     if (!reading.broken)
                       readText(layout::loadPointer(at), context_.layouts.of(passed.target.target()),
                                value.items[1], reading);
                   },
                   [&](extent::Terminated) { readText(at, item, value, reading); },
                   [&](extent::Untied) { readItems(at, itemsLeft(at, item), item, value, reading); },
                   [&](extent::Fixed fixed) { readItems(at, fixed.count, item, value, reading); },
                   [&](const extent::Tied& tie) { readTied(at, tie, item, value, reading); },
                   [](extent::Room) {},
               },
               extent);
  }

  Subject& subject_;
  Context& context_;
  const std::vector<void*>& arguments_;
  std::size_t first_;  // the position of the first parameter
};

// Nothing if it is null.
Value snapshotOf(Subject& subject, const RecordedCall& call, std::uint32_t position, bool isIndirect) {
  const ImageRoot* root = call.before.root(position);
  const ImageLink* link = root != nullptr && isIndirect ? call.before.linkAt(*root) : nullptr;
  if (root == nullptr || (isIndirect && link == nullptr)) return {};
  return subject.context().snapshots().add(
      {call.function, link ? extractObject(call.before, link->target, link->addend)
                           : extractObject(call.before, root->block, root->offset)});
}

const Value* valueNamed(const std::vector<NamedValue>& values, const Slot& slot) {
  const std::string_view name =
      slot.role == SlotRole::Result ? NamedValue::kResult : std::string_view(slot.name);
  for (const NamedValue& named : values) {
    if (named.name == name) return &named.value;
  }
  return nullptr;
}

// A user writes what a pointer points to without knowing what extent saber has learned for it.
bool convertWritten(const Value& written, const Shape& shape, Value& value) {
  Value terminated = written;
  terminated.items.push_back(Value::integer(0));
  return generation::convert(written, shape, value) ||
         generation::convert(Value::list({written}), shape, value) ||
         (written.isList() && written.items.size() == 1 &&
          generation::convert(written.items[0], shape, value)) ||
         (written.isList() && generation::convert(terminated, shape, value));
}

}  // namespace

std::optional<Input> recordedInput(Subject& subject, const RecordedCall& call) {
  Context& context = subject.context();
  const SlotList& slots = subject.slots();
  Input read = subject.simplestInput();
  // First all that may end the call in progress.
  std::vector<std::optional<Passed>> passed(slots.size());
  for (std::size_t i = 0; i < slots.size(); ++i) {
    if (slots[i].role == SlotRole::Argument) {
      const Parameter& parameter =
          subject.function().parameters[slots[i].argument - subject.function().takesObject()];
      passed[i] = classify(context, context.program.type(subject.id(), parameter.type), 0);
    }
    if (slots[i].object)
      read.items[i] = snapshotOf(subject, call, slots[i].argument, !passed[i] || passed[i]->isIndirect);
  }

  Replay replay(context.program, subject.id(), call, context.snapshots().finderFor(subject.id()));
  if (!replay.restore(0)) return std::nullopt;
  ArgumentReader reader(subject, replay.arguments());
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const bool isOutside = slots[i].role == SlotRole::Stream || slots[i].role == SlotRole::Kernel;
    if (slots[i].object || slots[i].input == &Slot::kNoValue || isOutside) continue;
    if (!reader.read(slots[i], passed[i] ? &*passed[i] : nullptr, read.items[i])) return std::nullopt;
  }
  Input input;
  return generation::convert(read, subject.shape(), input) ? std::optional(std::move(input)) : std::nullopt;
}

std::optional<Input> writtenInput(const Subject& subject, const RecordedCall& call) {
  Input input = subject.simplestInput();
  const Function& function = subject.function();
  for (std::size_t i = 0; i < subject.slots().size(); ++i) {
    const Slot& slot = subject.slots()[i];
    const Value* given = valueNamed(call.inputs, slot);
    if (given == nullptr || slot.input == &Slot::kNoValue) continue;
    Value value = *given;
    if (slot.role == SlotRole::Argument && !value.isNothing()) {
      const Extent& extent = subject.plan().parameters[slot.argument - function.takesObject()].extent;
      if (std::holds_alternative<extent::Room>(extent)) continue;
      if (std::holds_alternative<extent::Untied>(extent) && isText(heldShape(slot, *slot.input)))
        value.items.push_back(Value::integer(0));
      // A count that is tied to the buffer is passed as its length.
      const auto* tie = std::get_if<extent::Tied>(&extent);
      for (const NamedValue& other : call.inputs) {
        if (!tie || tie->by != extent::Tied::By::Count ||
            other.name != parameterName(function, tie->parameter))
          continue;
        if (other.value.bits < value.items.size()) value.items.resize(other.value.bits);
      }
    }
    if (!convertWritten(value, *slot.input, input.items[i])) return std::nullopt;
  }
  return input;
}

bool gaveWrittenOutputs(const Subject& subject, const RecordedCall& written, const Call& call) {
  if (!written.returned || !call.returned()) return written.returned == call.returned();
  // A user writes fewer digits than a float has.
  constexpr Tolerance kWritten{.relative = 1e-6};
  for (std::size_t i = 0; i < subject.slots().size(); ++i) {
    const Slot& slot = subject.slots()[i];
    const Value* stated = valueNamed(written.outputs, slot);
    if (stated == nullptr || !slot.isOutput) continue;
    const Value& actual = call.after.items[i];
    const bool agrees = actual.kind == ValueKind::Place
                            ? !stated->isNothing()
                            : agree(*stated, actual, kWritten) ||
                                  agree(Value::list({*stated}), actual, kWritten) ||
                                  agree(*stated, Value::list({actual}), kWritten);
    if (!agrees) return false;
  }
  return true;
}

}  // namespace saber::profiler
