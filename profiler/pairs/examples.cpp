#include "profiler/pairs/examples.h"

#include <set>

#include "core/print.h"
#include "core/text.h"
#include "core/wire.h"
#include "profiler/pairs/throws.h"

namespace saber::profiler::pairs {
namespace {

using namespace evidence;
using execution::Call;

void keepFirst(std::size_t count, std::vector<PortValue>& places) {
  if (places.size() <= count + 1) return;
  const std::string rest = '<' + counted(places.size() - count, "more place") + '>';
  places.resize(count);
  places.push_back({{SlotRole::Memory, "..."}, {}, rest});
}

// A call on assumed memory may touch hundreds of places. Of those written, the ones that differ matter.
void shorten(Example& example) {
  constexpr std::size_t kInputsShown = 24;
  constexpr std::size_t kOutputsShown = 8;
  std::array<std::vector<PortValue>, 2> differing;
  for (const SideIndex side : kSides) {
    std::multiset<std::string> others;
    for (const PortValue& place : example[otherSide(side)].outputs) others.insert(wire::encode(place));
    for (const PortValue& place : example[side].outputs) {
      const auto same = others.find(wire::encode(place));
      same == others.end() ? differing[side].push_back(place) : void(others.erase(same));
    }
  }
  for (const SideIndex side : kSides) {
    CallRecord& call = example[side];
    if (call.outputs.size() > kOutputsShown && !differing[side].empty()) call.outputs = differing[side];
    keepFirst(kInputsShown, call.inputs);
    keepFirst(kOutputsShown, call.outputs);
  }
}

void addCircumstances(const PairRunner& runner, SideIndex side, CallRecord& call) {
  const Circumstances& circumstances = runner.circumstances(side);
  const execution::SlotList& slots = runner[side].harness.slots();
  std::vector<PortValue> earlier;
  for (std::size_t i = 0; i < circumstances.earlierInputs.size(); ++i) {
    for (PortValue& input : runner[side].recordInputs(circumstances.earlierInputs[i])) {
      input.path.variable = "call " + std::to_string(i + 1) + ": " + input.path.variable;
      earlier.push_back(std::move(input));
    }
  }
  if (!circumstances.earlierInputs.empty())
    earlier.push_back(remark("earlier calls", std::to_string(circumstances.earlierInputs.size())));
  call.inputs.insert(call.inputs.end(), earlier.begin(), earlier.end());
  if (const int zone = circumstances.zoneMinutes; zone != 0)
    call.inputs.push_back(
        remark("time zone", (zone < 0 ? "UTC - " : "UTC + ") + counted(std::abs(zone), "minute")));
  if (circumstances.errorNumber != 0)
    call.inputs.push_back(remark("errno", std::to_string(circumstances.errorNumber)));
  if (const std::size_t end = circumstances.variable.find('='); end != std::string::npos)
    call.inputs.push_back(
        remark('$' + circumstances.variable.substr(0, end), quote(circumstances.variable.substr(end + 1))));
  if (circumstances.failingAllocation != 0)
    call.inputs.push_back(remark("allocation " + std::to_string(circumstances.failingAllocation), "null"));
  if (circumstances.lacksCapacity) call.inputs.push_back(remark("capacity of empty buffers", "0"));
  if (circumstances.aliased) {
    const std::string& name = slots[(*circumstances.aliased)[0]].name;
    std::erase_if(call.inputs, [&](const PortValue& input) { return input.path.variable == name; });
    const execution::Slot& shared = slots[(*circumstances.aliased)[1]];
    const bool isItem =
        shared.input->as<SequenceShape>() && !slots[(*circumstances.aliased)[0]].input->as<SequenceShape>();
    call.inputs.push_back(remark(name, shared.name + (isItem ? "[0]" : "")));
  }
}

// Adds what a call did besides its outputs, where the other call did something else.
void addSideEffects(const PairRunner& runner, SideIndex side, CallRecord& record) {
  const Call& own = runner.run(side).call;
  const Call& other = runner.run(otherSide(side)).call;
  if (!own.completed() || !other.completed()) return;
  std::vector<PortValue>& outputs = record.outputs;
  if (!own.returned() && !other.returned() && own.detail == other.detail)
    std::ranges::move(differencesAfterThrow(runner, side), std::back_inserter(outputs));
  if (runner.comparesErrno() && own.errorNumber != other.errorNumber)
    outputs.push_back(remark("errno", std::to_string(own.errorNumber)));
  if (own.streams && other.streams) {
    if (own.streams->position != other.streams->position)
      outputs.push_back(remark("stream position", std::to_string(own.streams->position)));
    if (own.streams->flags != other.streams->flags)
      outputs.push_back(remark("stream flags", std::to_string(own.streams->flags)));
  }
  if (own.streamFormat && other.streamFormat && own.streamFormat != other.streamFormat)
    outputs.push_back(remark("stream format", quote(*own.streamFormat)));
  if (own.messages != other.messages) outputs.push_back(remark("message", quote(own.messages)));
  if (!own.ownership.differsFrom(other.ownership)) return;
  if (own.ownership.leakedBytes != 0)
    outputs.push_back(remark("leaked", counted(own.ownership.leakedBytes, "byte")));
  if (own.ownership.freesArgument) outputs.push_back(remark("an argument", "<freed>"));
  if (own.ownership.result != other.ownership.result)
    outputs.push_back(remark("result's memory",
                             own.ownership.result == Call::Ownership::Result::New ? "<new>" : "<borrowed>"));
}

}  // namespace

PortValue remark(std::string name, std::string text) {
  return {{SlotRole::Memory, std::move(name)}, {}, std::move(text)};
}

Example exampleOf(const PairRunner& runner) {
  Example example;
  for (const SideIndex side : kSides) {
    if (runner.wasRun(side)) {
      example[side] = runner[side].record(runner.run(side), &runner.circumstances(side));
    } else {
      example[side].ending = {Cause::CannotTakeInput};
    }
  }
  if (runner[0].harness.assumes() || runner[1].harness.assumes()) shorten(example);
  for (const SideIndex side : kSides) {
    if (!runner.wasRun(otherSide(side)) || !runner.wasRun(side)) break;
    addCircumstances(runner, side, example[side]);
    addSideEffects(runner, side, example[side]);
  }
  return example;
}

}  // namespace saber::profiler::pairs
