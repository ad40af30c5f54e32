#include "profiler/study/roles.h"

#include <algorithm>
#include <span>

#include "generation/mutator.h"

namespace saber::profiler::study {
namespace {

using namespace conversion;
using namespace generation;

constexpr std::size_t kExtraInputs = 48;
constexpr int kChangesPerTest = 6;
constexpr std::size_t kMostTestsChanged = 40;
constexpr std::int64_t kInfluenceWork = 10'000'000;

// What has been true of one output in all calls so far.
struct Hypotheses {
  std::optional<Value> first;
  bool isConstant = true;
  bool makesSense = true;
  bool coversAll = false;  // in some call, a Prefix view was the whole buffer
  std::vector<bool> echoes;
};

void refine(Hypotheses& held, const PreparedFunction& prepared, std::size_t port, const Run& run) {
  const Value& value = run.outputs[port];
  const OutputPort& output = prepared.outputs[port];
  const bool hasNull = prepared.hasNull(run.input);
  if (hasNull && (value.isNothing() || output.view != View::Plain)) return;
  if (!held.first) held.first = value;
  held.isConstant &= value == *held.first;
  held.makesSense &= value.kind != ValueKind::Unknown;
  held.coversAll |= !value.items.empty() && value.items.size() == run.outputs[output.covers[0]].items.size();
  for (std::size_t input = 0; input < held.echoes.size(); ++input) {
    if (held.echoes[input]) held.echoes[input] = order(value, prepared.input(input, run)) == 0;
  }
}

OutputModel conclude(const Hypotheses& held, const OutputPort& port) {
  if (port.ownInput && held.echoes[*port.ownInput])
    return {OutputRole::Untouched, static_cast<std::uint32_t>(*port.ownInput)};
  if (port.view != View::Plain &&
      (held.isConstant || !held.makesSense || (port.view == View::Prefix && !held.coversAll)))
    return {};
  if (held.isConstant) return {OutputRole::Constant, 0, held.first.value_or(Value{})};
  const auto echo = std::ranges::find(held.echoes, true);
  if (echo == held.echoes.end()) return {OutputRole::Informative};
  return {OutputRole::Echo, static_cast<std::uint32_t>(echo - held.echoes.begin())};
}

// Whether the view, and not the function, would produce the behaviour seen. A prefix of an unchanged buffer
// would look like a copy, and the text in a buffer that was copied whole would look cut at its first zero.
bool viewDoesTheWork(const OutputPort& port, OutputRole role, std::span<const OutputModel> model) {
  if (port.view == View::Prefix)
    return role == OutputRole::Echo && model[port.covers[0]].role == OutputRole::Untouched;
  const auto isCopy = [&](std::size_t plain) { return model[plain].role == OutputRole::Echo; };
  return port.view == View::TextAt && role == OutputRole::Informative &&
         std::ranges::any_of(port.covers, isCopy);
}

// A hash of the call's outputs, without those that are constant or unchanged.
Hash effectOf(const PreparedFunction& prepared, const Run& run) {
  if (!run.call.returned()) return run.call.hash();
  Hash hash = 0;
  for (std::size_t i = 0; i < prepared.outputs.size(); ++i) {
    if (prepared.model.outputs[i].role >= OutputRole::Echo)
      hash = hashValue(run.outputs[i], hash + run.outputs[i].tag);
  }
  return hash;
}

class InfluenceTest {
public:
  InfluenceTest(PreparedFunction& prepared, Generator& generator)
      : prepared_(prepared),
        generator_(generator),
        mutator_(generator),
        budget_(prepared.harness, kInfluenceWork) {}

  void on(const execution::Input& test, Influence found) {
    if (budget_.isSpent()) return;
    original_.input = test;
    prepared_.run(original_);
    if (!original_.call.completed()) return;
    const Hash effect = effectOf(prepared_, original_);
    for (std::size_t port = 0; port < prepared_.inputs.size(); ++port) {
      const InputPort& input = prepared_.inputs[port];
      Influence& influence = prepared_.model.inputs[port].influence;
      if (influence != Influence::None || !input.isSettable || input.kind == PortKind::Presence ||
          prepared_.isMemory(input))
        continue;
      for (int change = 0; change < kChangesPerTest && influence == Influence::None; ++change) {
        // An input that there was no time to test is assumed to matter.
        if ((budget_.isSpent() && isFirst_) || changes(port, change, effect)) influence = found;
      }
    }
    isFirst_ = false;
  }

private:
  bool changes(std::size_t port, int change, Hash effect) {
    const InputPort& input = prepared_.inputs[port];
    const Value& old = prepared_.input(port, original_);
    if (old.isNothing() && !input.shape->as<MaybeShape>()) return false;
    Value value = old;
    if (change % 3 == 0) {
      generator_.make(value, *input.shape, change == 0 ? InputStyle::Plain : InputStyle::Any);
    } else {
      mutator_.mutate(value, *input.shape, original_.input);
    }
    PortValues values(prepared_.inputs.size());
    if (input.kind == PortKind::Member) {
      // The object is built anew, so its other members must be set too. The baseline for the comparison is an
      // object that was built in the same way.
      for (std::size_t other = 0; other < values.size(); ++other) {
        const InputPort& sibling = prepared_.inputs[other];
        if (sibling.kind == PortKind::Member && sibling.isSettable && sibling.path.slot == input.path.slot)
          values[other] = &prepared_.input(other, original_);
      }
      if (!prepared_.runOn(values, original_.input, changed_) || !changed_.call.completed()) return false;
      effect = effectOf(prepared_, changed_);
    }
    values[port] = &value;
    return prepared_.runOn(values, original_.input, changed_) && changed_.call.completed() &&
           effectOf(prepared_, changed_) != effect;
  }

  PreparedFunction& prepared_;
  Generator& generator_;
  Mutator mutator_;
  execution::WorkBudget budget_;
  bool isFirst_ = true;
  Run original_;
  Run changed_;
};

// Changing an assumed pointer changes all that is behind it, which shows little. So assumed memory matters if
// it is touched, and where everything is assumed, a parameter matters if the code uses it.
void judgeAssumed(PreparedFunction& prepared) {
  const execution::Harness& harness = prepared.harness;
  const auto touchesMemory = [](const execution::Input& test) { return !test.items[0].items.empty(); };
  for (std::size_t port = 0; port < prepared.inputs.size(); ++port) {
    const execution::Slot& slot = harness.slots()[prepared.inputs[port].path.slot];
    const bool isUsed =
        slot.role != execution::SlotRole::Argument ||
        harness.function().parameters[slot.argument - harness.function().takesObject()].isUsed;
    const bool matters = slot.role == execution::SlotRole::Memory
                             ? std::ranges::any_of(prepared.model.testInputs, touchesMemory)
                             : isUsed && harness.plan().assumption == execution::Assumption::Everything;
    if (matters) prepared.model.inputs[port].influence = Influence::Usual;
  }
}

// A member that cannot be set cannot be tested alone. It is assumed to matter if its object does, unless the
// code shows that it is never used.
void judgeUnsettable(PreparedFunction& prepared) {
  const Program& program = prepared.harness.context().program;
  const auto isUsed = [&](const std::string& field) {
    return std::ranges::any_of(program.reach(prepared.harness.id()).functions, [&](FunctionId reached) {
      return std::ranges::count(program.function(reached).fieldsUsed, field) > 0;
    });
  };
  Influence ofObject = Influence::None;
  for (std::size_t port = 0; port < prepared.inputs.size(); ++port) {
    const InputPort& input = prepared.inputs[port];
    if (input.kind == PortKind::Object) ofObject = prepared.model.inputs[port].influence;
    if (input.isSettable) continue;
    const bool isOwn = prepared.harness.slots()[input.path.slot].role == execution::SlotRole::This;
    const bool isNamed = isOwn && !input.name.members.empty() && isUsed(input.name.members.front());
    bool isOverwritten = false;
    for (std::size_t output = 0; output < prepared.outputs.size(); ++output) {
      if (prepared.outputs[output].ownInput == port)
        isOverwritten = prepared.model.outputs[output].role != OutputRole::Untouched;
    }
    // If an overwritten member is read first, the search for differences will show it, since that varies
    // whole objects.
    if ((!isOwn || isNamed) && !isOverwritten) prepared.model.inputs[port].influence = ofObject;
  }
}

}  // namespace

void learnOutputRoles(PreparedFunction& prepared, Generator& generator) {
  std::vector<Hypotheses> held(prepared.outputs.size(),
                               {.echoes = std::vector<bool>(prepared.inputs.size(), true)});
  Mutator mutator(generator);
  const auto& tests = prepared.model.testInputs;
  Run run;
  for (std::size_t i = 0; i < tests.size() + kExtraInputs; ++i) {
    run.input = tests[i % tests.size()];
    if (i >= tests.size()) {
      mutator.mutate(run.input, prepared.harness.shape(), tests[i % tests.size()]);
      prepared.harness.tieLengths(run.input);
    }
    prepared.run(run);
    for (std::size_t port = 0; port < held.size() && run.call.returned(); ++port)
      refine(held[port], prepared, port, run);
  }
  for (std::size_t port = 0; port < held.size(); ++port) {
    std::vector<OutputModel>& model = prepared.model.outputs;
    const OutputPort& output = prepared.outputs[port];
    model[port] = conclude(held[port], output);
    if (viewDoesTheWork(output, model[port].role, model)) model[port] = {};
    // A system call or a write is real output even if it is the same every time.
    if ((prepared.isSystemCall(output) && !model[port].constant.items.empty()) ||
        (prepared.isMemory(output) && !model[port].constant.isNothing()))
      model[port] = {OutputRole::Informative};
  }
}

void learnInfluence(PreparedFunction& prepared, Generator& generator) {
  if (prepared.harness.assumes()) judgeAssumed(prepared);
  if (prepared.harness.plan().assumption == execution::Assumption::Everything) return;
  InfluenceTest test(prepared, generator);
  const CallModel& model = prepared.model;
  for (std::size_t i = 0; i < std::min(model.testInputs.size(), kMostTestsChanged); ++i)
    test.on(model.testInputs[i], i < model.plainTestInputs ? Influence::Usual : Influence::Rare);
  judgeUnsettable(prepared);
}

}  // namespace saber::profiler::study
