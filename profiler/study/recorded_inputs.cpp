#include "profiler/study/recorded_inputs.h"

#include <algorithm>

#include "generation/conform.h"
#include "layout/type_layout.h"
#include "profiler/conversion/inputs.h"
#include "profiler/execution/passing.h"
#include "profiler/replay/replay.h"
#include "profiler/replay/snapshots.h"

namespace saber::profiler::study {
namespace {

using namespace execution;
using namespace layout;

// A longer buffer would make each call on it, and on its mutants, slow.
constexpr std::size_t kMostItems = 4096;

// The reverse of Slot::build: reads the slots' values from a call's restored arguments.
class ArgumentReader {
public:
  ArgumentReader(Harness& harness, const std::vector<void*>& arguments)
      : harness_(harness),
        context_(harness.context()),
        arguments_(arguments),
        first_(harness.function().takesObject()) {}

  // Leaves `value` as it is if the slot takes nothing from memory.
  bool read(const Slot& slot, const Passed* passed, Value& value) {
    Reading reading{execution::arena()};
    if (slot.role == SlotRole::Global) {
      Frame unused;
      slot.read(unused, value, reading);
    } else if (slot.role == SlotRole::This) {
      const TypeRef owner = context_.program.type(harness_.id(), harness_.function().owner);
      readOne(loadPointer(arguments_[0]), owner, value, reading);
    } else if (passed->how == Passing::ByValue || passed->how == Passing::Nodes) {
      readOne(static_cast<const std::byte*>(arguments_[slot.argument]), passed->type, value, reading);
    } else if (passed->how == Passing::Referent || passed->how == Passing::Buffer) {
      readPointer(slot, *passed, value, reading);
    }
    return !reading.cut && !reading.broken;
  }

private:
  void readOne(const std::byte* at, TypeRef type, Value& value, Reading& reading) {
    const Layout& layout = context_.layouts.of(type);
    reading.broken |= guards::readableBytes(at, layout.size) < layout.size;
    if (!reading.broken) layout.read(at, value, reading);
  }

  static void readItems(const std::byte* at, std::uint64_t count, const Layout& item, Value& list,
                        Reading& reading) {
    reading.broken |= count > kMostItems || guards::readableBytes(at, count * item.size) < count * item.size;
    if (reading.broken) return;
    list.setItems(ValueKind::List, count);
    item.readMany(at, list.items, reading);
  }

  static std::size_t itemsLeft(const std::byte* at, const Layout& item) {
    return guards::readableBytes(at, kMostItems * item.size) / std::max<std::size_t>(item.size, 1);
  }

  static void readText(const std::byte* at, const Layout& character, Value& text, Reading& reading) {
    if (at == nullptr) return text.set(ValueKind::Nothing);
    readItems(at, itemsLeft(at, character), character, text, reading);
    const auto end = std::ranges::find_if(text.items, [](const Value& item) { return item.bits == 0; });
    reading.broken |= end == text.items.end();
    text.items.erase(end, text.items.end());
  }

  // A negative count is too large for `readItems`.
  std::uint64_t countIn(std::uint32_t parameter, Reading& reading) {
    Value count;
    readOne(static_cast<const std::byte*>(arguments_[first_ + parameter]),
            context_.program.type(harness_.id(), harness_.function().parameters[parameter].type), count,
            reading);
    return count.bits;
  }

  void readTied(const std::byte* at, const execution::extent::Tied& tie, const Layout& item, Value& value,
                Reading& reading) {
    if (tie.by == execution::extent::Tied::By::EndPointer) {
      const auto bytes = static_cast<std::uint64_t>(loadPointer(arguments_[first_ + tie.parameter]) - at);
      return readItems(at, bytes / std::max<std::size_t>(item.size, 1), item, value, reading);
    }
    const std::uint64_t count = countIn(tie.parameter, reading);
    if (tie.by == execution::extent::Tied::By::Count) return readItems(at, count, item, value, reading);
    const std::uint64_t columns = countIn(tie.columns, reading);
    reading.broken |= count > kMostItems;
    value.setItems(ValueKind::List, reading.broken ? 0 : count);
    for (Value& row : value.items) {
      readItems(at, columns, item, row, reading);
      if (!reading.broken) at += columns * item.size;
    }
  }

  void readPointer(const Slot& slot, const Passed& passed, Value& value, Reading& reading) {
    const std::byte* at = loadPointer(arguments_[slot.argument]);
    const Extent& extent = harness_.plan().parameters[slot.argument - first_].extent;
    // Null with a count of zero is an empty range.
    if (at == nullptr && (slot.isNullable || !std::holds_alternative<execution::extent::Tied>(extent)))
      return value.set(ValueKind::Nothing);
    const Layout& item =
        passed.target->kind == TypeKind::Void ? context_.bytes() : context_.layouts.of(passed.target);
    std::visit(
        Overloaded{
            [&](execution::extent::Single) {
              if (!passed.isWritable || !isCharacterPointer(passed.target))
                return readOne(at, passed.target, value, reading);
              reading.broken |= guards::readableBytes(at, sizeof at) < sizeof at;
              if (!reading.broken)
                readText(loadPointer(at), context_.layouts.of(passed.target.target()), value.items[1],
                         reading);
            },
            [&](execution::extent::Terminated) { readText(at, item, value, reading); },
            [&](execution::extent::Untied) { readItems(at, itemsLeft(at, item), item, value, reading); },
            [&](execution::extent::Fixed fixed) { readItems(at, fixed.count, item, value, reading); },
            [&](const execution::extent::Tied& tie) { readTied(at, tie, item, value, reading); },
            [](execution::extent::Growable) {},
        },
        extent);
  }

  Harness& harness_;
  Context& context_;
  const std::vector<void*>& arguments_;
  std::size_t first_;  // the position of the first parameter
};

// The object at an argument position, as a Snapshot value. It is Nothing if the pointer to it is null.
Value snapshotOf(Harness& harness, const RecordedCall& call, std::uint32_t position, bool isIndirect) {
  const ImageRoot* root = call.before.root(position);
  const ImageLink* link = root != nullptr && isIndirect ? call.before.linkAt(*root) : nullptr;
  if (root == nullptr || (isIndirect && link == nullptr)) return {};
  return harness.context().snapshots().add(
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

std::optional<Input> recordedInput(Harness& harness, const RecordedCall& call) {
  Context& context = harness.context();
  if (harness.plan().assumption == Assumption::Everything) {
    replay::Replay replay(context.program, harness.id(), call, context.snapshots().finderFor(harness.id()));
    std::optional<Input> input =
        replay.restore(harness.plan().fuel) ? harness.harvest(replay.arguments()) : std::nullopt;
    if (input) harness.loadSymbolsOf(*input);
    return input;
  }
  const SlotList& slots = harness.slots();
  Input read = harness.simplestInput();
  // Do first everything that may end the call in progress, since the replay below must stay in memory.
  std::vector<std::optional<Passed>> passed(slots.size());
  for (std::size_t i = 0; i < slots.size(); ++i) {
    if (slots[i].role == SlotRole::Argument) {
      const Parameter& parameter =
          harness.function().parameters[slots[i].argument - harness.function().takesObject()];
      passed[i] = execution::classify(context, context.program.type(harness.id(), parameter.type), 0);
    }
    if (slots[i].object)
      read.items[i] = snapshotOf(harness, call, slots[i].argument, !passed[i] || passed[i]->isIndirect);
  }

  replay::Replay replay(context.program, harness.id(), call, context.snapshots().finderFor(harness.id()));
  if (!replay.restore(0)) return std::nullopt;
  ArgumentReader reader(harness, replay.arguments());
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const bool isOutside = slots[i].role == SlotRole::Stream || slots[i].role == SlotRole::Kernel ||
                           slots[i].role == SlotRole::Memory;
    if (slots[i].object || slots[i].input == &Slot::kNoValue || isOutside) continue;
    if (!reader.read(slots[i], passed[i] ? &*passed[i] : nullptr, read.items[i])) return std::nullopt;
  }
  Input input;
  return generation::convert(read, harness.shape(), input) ? std::optional(std::move(input)) : std::nullopt;
}

std::optional<Input> writtenInput(const Harness& harness, const RecordedCall& call) {
  Input input = harness.simplestInput();
  const Function& function = harness.function();
  for (std::size_t i = 0; i < harness.slots().size(); ++i) {
    const Slot& slot = harness.slots()[i];
    const Value* given = valueNamed(call.inputs, slot);
    if (given == nullptr || slot.input == &Slot::kNoValue) continue;
    Value value = *given;
    if (slot.role == SlotRole::Argument && !value.isNothing()) {
      const Extent& extent = harness.plan().parameters[slot.argument - function.takesObject()].extent;
      if (std::holds_alternative<execution::extent::Growable>(extent)) continue;
      if (std::holds_alternative<execution::extent::Untied>(extent) &&
          isText(conversion::heldShape(slot, *slot.input)))
        value.items.push_back(Value::integer(0));
      // A count that is tied to the buffer is passed as its length.
      const auto* tie = std::get_if<execution::extent::Tied>(&extent);
      for (const NamedValue& other : call.inputs) {
        if (!tie || tie->by != execution::extent::Tied::By::Count ||
            other.name != parameterName(function, tie->parameter))
          continue;
        if (other.value.bits < value.items.size()) value.items.resize(other.value.bits);
      }
    }
    if (!convertWritten(value, *slot.input, input.items[i])) return std::nullopt;
  }
  return input;
}

bool gaveWrittenOutputs(const Harness& harness, const RecordedCall& written, const Call& call) {
  if (!written.returned || !call.returned()) return written.returned == call.returned();
  // A user writes fewer digits than a float has.
  constexpr Tolerance kWritten{.relative = 1e-6};
  for (std::size_t i = 0; i < harness.slots().size(); ++i) {
    const Slot& slot = harness.slots()[i];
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

}  // namespace saber::profiler::study
