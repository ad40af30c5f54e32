#include "profiler/study/roles.h"

#include <algorithm>
#include <span>

#include "profiler/generation/mutator.h"

namespace saber::profiler {
namespace {

constexpr std::size_t kExtraInputs = 48;
constexpr int kChangesPerTest = 6;
constexpr std::size_t kMostTestsChanged = 40;
constexpr std::int64_t kInfluenceWork = 10'000'000;

// What has held of one output in all calls so far.
struct Hypotheses {
  std::optional<Value> first;
  bool isConstant = true;
  bool makesSense = true;
  bool coversAll = false;  // a prefix was the whole of a buffer
  std::vector<bool> echoes;
};

void refine(Hypotheses& held, const Specimen& specimen, std::size_t port, const Run& run) {
  const Value& value = run.outputs[port];
  const OutputPort& output = specimen.outputs[port];
  const bool hasNull = specimen.hasNull(run.input);
  if (hasNull && (value.isNothing() || output.view != View::Plain)) return;
  if (!held.first) held.first = value;
  held.isConstant &= value == *held.first;
  held.makesSense &= value.kind != ValueKind::Unknown;
  held.coversAll |= !value.items.empty() && value.items.size() == run.outputs[output.covers[0]].items.size();
  for (std::size_t input = 0; input < held.echoes.size(); ++input) {
    if (held.echoes[input]) held.echoes[input] = order(value, specimen.input(input, run)) == 0;
  }
}

OutputNote conclude(const Hypotheses& held, const OutputPort& port) {
  if (port.ownInput && held.echoes[*port.ownInput])
    return {OutputRole::Untouched, static_cast<std::uint32_t>(*port.ownInput)};
  if (port.view != View::Plain &&
      (held.isConstant || !held.makesSense || (port.view == View::Prefix && !held.coversAll)))
    return {};
  if (held.isConstant) return {OutputRole::Constant, 0, held.first.value_or(Value{})};
  const auto echo = std::find(held.echoes.begin(), held.echoes.end(), true);
  if (echo == held.echoes.end()) return {OutputRole::Informative};
  return {OutputRole::Echo, static_cast<std::uint32_t>(echo - held.echoes.begin())};
}

// A buffer that is handed back as it was has not been copied, and one that is copied whole has not been cut
// at its first zero.
bool viewDoesTheWork(const OutputPort& port, OutputRole role, std::span<const OutputNote> notes) {
  if (port.view == View::Prefix)
    return role == OutputRole::Echo && notes[port.covers[0]].role == OutputRole::Untouched;
  const auto isCopy = [&](std::size_t plain) { return notes[plain].role == OutputRole::Echo; };
  return port.view == View::TextAt && role == OutputRole::Informative &&
         std::ranges::any_of(port.covers, isCopy);
}

// Leaves out what only passes through the call.
Hash effectOf(const Specimen& specimen, const Run& run) {
  if (!run.call.returned()) return run.call.hash();
  Hash hash = 0;
  for (std::size_t i = 0; i < specimen.outputs.size(); ++i) {
    if (specimen.notes.outputs[i].role >= OutputRole::Echo)
      hash = hashValue(run.outputs[i], hash + run.outputs[i].tag);
  }
  return hash;
}

class InfluenceTest {
public:
  InfluenceTest(Specimen& specimen, generation::Generator& generator)
      : specimen_(specimen),
        generator_(generator),
        mutator_(generator),
        allowance_(specimen.subject, kInfluenceWork) {}

  void on(const Input& test, Influence found) {
    if (allowance_.isSpent()) return;
    original_.input = test;
    specimen_.run(original_);
    if (!original_.call.completed()) return;
    const Hash effect = effectOf(specimen_, original_);
    for (std::size_t port = 0; port < specimen_.inputs.size(); ++port) {
      const InputPort& input = specimen_.inputs[port];
      Influence& influence = specimen_.notes.inputs[port].influence;
      if (influence != Influence::None || !input.isSettable || input.kind == PortKind::Presence) continue;
      for (int change = 0; change < kChangesPerTest && influence == Influence::None; ++change) {
        // What there was no time to test is taken to matter.
        if ((allowance_.isSpent() && isFirst_) || changes(port, change, effect)) influence = found;
      }
    }
    isFirst_ = false;
  }

private:
  bool changes(std::size_t port, int change, Hash effect) {
    const InputPort& input = specimen_.inputs[port];
    const Value& old = specimen_.input(port, original_);
    if (old.isNothing() && !input.shape->as<MaybeShape>()) return false;
    Value value = old;
    if (change % 3 == 0) {
      generator_.make(value, *input.shape, change == 0 ? generation::Taste::Plain : generation::Taste::Any);
    } else {
      mutator_.mutate(value, *input.shape, original_.input);
    }
    PortValues values(specimen_.inputs.size());
    if (input.kind == PortKind::Member) {
      // The object is made anew, so its other members must be asked for too, and it is compared with its
      // like.
      for (std::size_t other = 0; other < values.size(); ++other) {
        const InputPort& sibling = specimen_.inputs[other];
        if (sibling.kind == PortKind::Member && sibling.isSettable && sibling.path.slot == input.path.slot) {
          values[other] = &specimen_.input(other, original_);
        }
      }
      if (!specimen_.runOn(values, original_.input, changed_) || !changed_.call.completed()) return false;
      effect = effectOf(specimen_, changed_);
    }
    values[port] = &value;
    return specimen_.runOn(values, original_.input, changed_) && changed_.call.completed() &&
           effectOf(specimen_, changed_) != effect;
  }

  Specimen& specimen_;
  generation::Generator& generator_;
  generation::Mutator mutator_;
  Allowance allowance_;
  bool isFirst_ = true;
  Run original_;
  Run changed_;
};

// A member that cannot be set cannot be tested alone. It is taken to matter if its object does, unless the
// code shows that it is never used.
void judgeUnsettable(Specimen& specimen) {
  const Program& program = specimen.subject.context().program;
  std::vector<std::string> used;
  for (const FunctionId reached : program.reach(specimen.subject.id()).functions) {
    const auto& fields = program.function(reached).fieldsUsed;
    used.insert(used.end(), fields.begin(), fields.end());
  }
  Influence ofObject = Influence::None;
  for (std::size_t port = 0; port < specimen.inputs.size(); ++port) {
    const InputPort& input = specimen.inputs[port];
    if (input.kind == PortKind::Object) ofObject = specimen.notes.inputs[port].influence;
    if (input.isSettable) continue;
    const bool isOwn = specimen.subject.slots()[input.path.slot].role == SlotRole::This;
    const bool isNamed =
        std::find(used.begin(), used.end(), input.name.substr(0, input.name.find('.'))) != used.end();
    bool isOverwritten = false;
    for (std::size_t output = 0; output < specimen.outputs.size(); ++output) {
      if (specimen.outputs[output].ownInput == port)
        isOverwritten = specimen.notes.outputs[output].role != OutputRole::Untouched;
    }
    // Whether it is read before it is written shows in the search for differences, which varies whole
    // objects.
    if ((!isOwn || isNamed) && !isOverwritten) specimen.notes.inputs[port].influence = ofObject;
  }
}

}  // namespace

void learnOutputRoles(Specimen& specimen, generation::Generator& generator) {
  std::vector<Hypotheses> held(specimen.outputs.size(),
                               {.echoes = std::vector<bool>(specimen.inputs.size(), true)});
  generation::Mutator mutator(generator);
  const auto& tests = specimen.notes.tests;
  Run run;
  for (std::size_t i = 0; i < tests.size() + kExtraInputs; ++i) {
    run.input = tests[i % tests.size()];
    if (i >= tests.size()) {
      mutator.mutate(run.input, specimen.subject.shape(), tests[i % tests.size()]);
      specimen.subject.settle(run.input);
    }
    specimen.run(run);
    for (std::size_t port = 0; port < held.size() && run.call.returned(); ++port)
      refine(held[port], specimen, port, run);
  }
  for (std::size_t port = 0; port < held.size(); ++port) {
    std::vector<OutputNote>& notes = specimen.notes.outputs;
    const OutputPort& output = specimen.outputs[port];
    notes[port] = conclude(held[port], output);
    if (viewDoesTheWork(output, notes[port].role, notes)) notes[port] = {};
    // Asking the kernel for the same thing every time is still what the function is for.
    if (specimen.isKernels(output) && !notes[port].constant.items.empty())
      notes[port] = {OutputRole::Informative};
  }
}

void learnInfluence(Specimen& specimen, generation::Generator& generator) {
  InfluenceTest test(specimen, generator);
  const Notes& notes = specimen.notes;
  for (std::size_t i = 0; i < std::min(notes.tests.size(), kMostTestsChanged); ++i) {
    test.on(notes.tests[i], i < notes.plainTests ? Influence::Usual : Influence::Rare);
  }
  judgeUnsettable(specimen);
}

}  // namespace saber::profiler
