#include "profiler/conversion/outputs.h"

#include <algorithm>
#include <charconv>

#include "core/assign.h"
#include "core/type_traits.h"
#include "profiler/execution/passing.h"

namespace saber::profiler::conversion {
namespace {

using namespace execution;

constexpr std::size_t kMostViews = 8;

const Shape kAnyNumber{NumberShape{NumberKind::Real, 64}};

bool isNumberOf(NumberKind kind, const Leaf& port) {
  const auto* number = port.shape->as<NumberShape>();
  return number && number->kind == kind;
}

bool isCharacterArray(const Harness& harness, const Slot& slot, const Shape& shape) {
  if (!isText(withoutMaybe(shape))) return false;
  if (withoutMaybe(shape).as<SequenceShape>()->length) return true;
  if (slot.role != SlotRole::Argument) return false;
  const std::size_t parameter = slot.argument - harness.function().takesObject();
  if (parameter >= harness.plan().parameters.size()) return false;
  const auto* growable = std::get_if<extent::Growable>(&harness.plan().parameters[parameter].extent);
  if (growable) return growable->holds == extent::Growable::For::Text;
  return isCharacterPointer(
      harness.context().program.type(harness.id(), harness.function().parameters[parameter].type));
}

bool printsIntoBuffer(const Function& function) {
  return std::ranges::any_of(function.references, [](const std::string& symbol) {
    return symbol.ends_with("sprintf") || symbol.ends_with("snprintf");
  });
}

void parseNumber(const Value& printed, Value& number) {
  std::string text = printed.asText();
  if (text.ends_with('\n')) text.pop_back();
  const auto parses = [&](auto& value) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size();
  };
  if (std::int64_t integer = 0; parses(integer)) return number.setInteger(integer);
  if (std::uint64_t natural = 0; parses(natural)) return number.setNatural(natural);
  if (double real = 0; parses(real)) number.setReal(real);
}

}  // namespace

OutputPorts::OutputPorts(const Harness& harness, const InputPorts& inputs) : harness_(harness) {
  bool hasCString = printsIntoBuffer(harness.function());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const auto* text = withoutMaybe(*inputs[i].shape).as<SequenceShape>();
    hasCString |= text && text->zeroFree;
  }
  // The result comes first, as a reader expects.
  for (const bool results : {true, false}) {
    for (std::uint32_t i = 0; i < harness.slots().size(); ++i) {
      const Slot& slot = harness.slots()[i];
      if (!slot.isOutput || (slot.role == SlotRole::Result) != results) continue;
      for (Leaf& leaf : leavesOf(slot.accessPath(), heldShape(slot, *slot.state), i)) {
        OutputPort port{std::move(leaf), View::Plain, {ports_.size()}, std::nullopt, slot.isPrinted};
        port.holdsCString = hasCString && isCharacterArray(harness, slot, *port.shape);
        for (std::size_t input = 0; input < inputs.size(); ++input) {
          const PortKind kind = inputs[input].kind;
          if (inputs[input].path == port.path && slot.role != SlotRole::Memory &&
              (kind == PortKind::Plain || kind == PortKind::Member))
            port.ownInput = input;
        }
        ports_.push_back(std::move(port));
      }
    }
  }
  plainCount_ = ports_.size();
  addViews();
}

void OutputPorts::addView(View view, const Shape* shape, std::vector<std::size_t> covers) {
  if (ports_.size() == plainCount_ + kMostViews) return;
  const Leaf main = ports_[covers[0]];
  ports_.push_back({{main.name, shape, main.path}, view, std::move(covers)});
}

void OutputPorts::addViews() {
  const auto roleOf = [&](std::size_t port) { return harness_.slots()[ports_[port].path.slot].role; };
  const auto isWholeResult = [&](std::size_t port) {
    return roleOf(port) == SlotRole::Result && ports_[port].path.members.empty();
  };
  for (std::size_t i = 0; i < plainCount_; ++i) {
    const OutputPort port = ports_[i];
    if (roleOf(i) == SlotRole::Kernel || roleOf(i) == SlotRole::Memory) continue;
    if (port.isPrinted) {
      addView(View::Line, port.shape, {i});
      addView(View::Parsed, &kAnyNumber, {i});
      continue;
    }
    std::vector<std::size_t> texts{i};
    for (std::size_t other = 0; other < plainCount_; ++other) {
      if (other == i || ports_[other].isPrinted || roleOf(other) == SlotRole::Memory) continue;
      if (isText(*ports_[other].shape) && roleOf(other) == SlotRole::Argument) texts.push_back(other);
      if (withoutMaybe(*port.shape).as<SequenceShape>() && isNumberOf(NumberKind::Integer, ports_[other]))
        addView(View::Prefix, port.shape, {i, other});
      if (isWholeResult(other) && isNumberOf(NumberKind::Boolean, ports_[other]) &&
          roleOf(i) == SlotRole::Argument) {
        addView(View::Guarded, harness_.context().maybe(port.shape), {i, other});
      }
    }
    if (isWholeResult(i) && port.shape->as<MaybeShape>() && isText(withoutMaybe(*port.shape)))
      addView(View::TextAt, port.shape, std::move(texts));
  }
}

void OutputPorts::computeView(const OutputPort& port, const Input& input, const Call& call,
                              Value& view) const {
  const Value& main = port.path.in(call.after);
  const Value& second = ports_[port.covers.back()].path.in(call.after);
  view.set(ValueKind::Unknown);
  const auto takeItems = [&](auto first, auto last) {
    view.kind = ValueKind::List;
    assignItems(view, {first, last});
  };
  switch (port.view) {
    case View::Prefix:
      if (second.isWhole() && second.bits <= main.items.size())
        takeItems(main.items.begin(), main.items.begin() + second.bits);
      break;
    case View::Guarded:
      view = second.bits != 0 ? main : Value{};
      break;
    case View::TextAt:
      if (main.kind == ValueKind::Place) {
        const auto& text = (harness_.slots()[main.tag].isOutput ? call.after : input).items[main.tag].items;
        const auto first = text.begin() + std::min<std::size_t>(main.bits, text.size());
        takeItems(first, std::find_if(first, text.end(), [](const Value& item) { return item.bits == 0; }));
      } else if (main.isNothing()) {
        view = main;
      }
      break;
    case View::Line:
      if (!main.items.empty() && main.items.back().bits == '\n')
        takeItems(main.items.begin(), main.items.end() - 1);
      break;
    case View::Parsed:
      if (!main.items.empty()) parseNumber(main, view);
      break;
    case View::Plain:
      break;
  }
}

void OutputPorts::extract(const Input& input, const Call& call, OutputValues& outputs) const {
  outputs.values.resize(ports_.size());
  outputs.views.resize(ports_.size() - plainCount_);
  for (std::size_t i = 0; i < plainCount_; ++i) outputs.values[i] = &ports_[i].path.in(call.after);
  for (std::size_t i = plainCount_; i < ports_.size(); ++i) {
    computeView(ports_[i], input, call, outputs.views[i - plainCount_]);
    outputs.values[i] = &outputs.views[i - plainCount_];
  }
}

evidence::Port OutputPorts::describe(std::size_t index) const {
  const OutputPort& port = ports_[index];
  return {port.name, port.view,
          port.view == View::Prefix ? ports_[port.covers.back()].name : evidence::AccessPath{}};
}

std::vector<evidence::PortValue> OutputPorts::record(const OutputValues& outputs,
                                                     FunctionRef<bool(std::size_t port)> wanted) const {
  std::vector<evidence::PortValue> parts;
  for (std::size_t i = 0; i < plainCount_; ++i) {
    if (!wanted(i)) continue;
    const Value& value = outputs[i];
    parts.push_back({ports_[i].name, withShape(value, *ports_[i].shape),
                     value.kind == ValueKind::Place ? harness_.slots()[value.tag].name : ""});
  }
  return parts;
}

}  // namespace saber::profiler::conversion
