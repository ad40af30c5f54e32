#include "profiler/study/dimensions.h"

#include <algorithm>

#include "generation/mutator.h"
#include "metamorphic/plain_values.h"
#include "metamorphic/profile.h"
#include "traces/recorder.h"

namespace saber::profiler::study {
namespace {

constexpr std::size_t kTestsTransformed = 16;
constexpr std::size_t kChallenges = 32;
constexpr std::size_t kTestsTraced = 6;
constexpr std::size_t kTracesKept = 3;
constexpr std::size_t kHeaviestTest = 120;         // in values; larger tests are slower and show nothing more
constexpr std::int64_t kPropertyWork = 8'000'000;  // after this much, no more transformed tests are run

class Tracer final : public guards::Observer {
public:
  void block(const TraceNode* first) override { recorder.block(first); }
  void read(const void* address, std::size_t size, const TraceNode* node) override {
    recorder.read(address, size, node);
  }
  void write(const void* address, std::size_t size, const TraceNode* node) override {
    recorder.write(address, size, node);
  }

  traces::Recorder recorder;
};

// The values of these input ports when the function is called on `input`.
metamorphic::Values portValues(PreparedFunction& prepared, std::span<const std::size_t> ports,
                               const execution::Input& input, Run& run) {
  run.input = input;
  prepared.run(run);
  metamorphic::Values values;
  for (const std::size_t port : ports) values.push_back(prepared.input(port, run));
  return values;
}

// Takes the tests that were found last, which reach the rarest branches, and then mutations of all tests.
metamorphic::Challenges challengesFor(PreparedFunction& prepared, std::span<const std::size_t> ports,
                                      std::uint64_t seed) {
  const execution::Harness& harness = prepared.harness;
  const auto& tests = prepared.model.testInputs;
  generation::Generator generator(seed, execution::constantsOf(harness.context().program, harness.id()));
  metamorphic::Challenges challenges;
  for (const std::int64_t constant : generator.constants().integers) {
    if (constant >= ' ' && constant <= '~') challenges.characters += static_cast<char>(constant);
  }
  for (const std::string& text : generator.constants().strings) challenges.characters += text;
  // Calls on assumed memory are too slow for more inputs.
  if (harness.assumes() || ports.empty() || tests.empty()) return challenges;

  generation::Mutator mutator(generator);
  Run run;
  for (std::size_t i = 0; i < 2 * kChallenges && challenges.inputs.size() < kChallenges; ++i) {
    const execution::Input& test = tests[tests.size() - 1 - i % tests.size()];
    execution::Input input = test;
    if (i >= std::min(tests.size(), kChallenges / 2)) mutator.mutate(input, harness.shape(), test);
    harness.tieLengths(input);
    if (prepared.hasNull(input) || weight(input) > kHeaviestTest || !metamorphic::isPlain(input)) continue;
    metamorphic::Values values = portValues(prepared, ports, input, run);
    if (run.call.returned()) challenges.inputs.push_back(std::move(values));
  }
  return challenges;
}

}  // namespace

traces::Graph trace(execution::Harness& harness, const execution::Input& input) {
  static Tracer tracer;
  execution::Call call;
  harness.run(input, call, {&tracer});
  if (call.completed()) return tracer.recorder.finish();
  tracer.recorder.reset();
  return {};
}

void findTraces(PreparedFunction& prepared, evidence::Study& study) {
  const auto& tests = prepared.model.testInputs;
  // Half of the traced tests are plain ones, and half are the last found, which reach deepest into the code.
  for (std::size_t i = 0; i < std::min(tests.size(), kTestsTraced); ++i) {
    traces::Graph graph = trace(prepared.harness, tests[i % 2 == 0 ? i / 2 : tests.size() - 1 - i / 2]);
    if (!graph.empty()) study.traces.push_back(std::move(graph));
  }
  std::ranges::stable_sort(study.traces, [](const traces::Graph& left, const traces::Graph& right) {
    return left.nodes.size() > right.nodes.size();
  });
  study.traces.resize(std::min(study.traces.size(), kTracesKept));
}

void findProperties(PreparedFunction& prepared, std::uint64_t seed, evidence::Study& study) {
  std::vector<std::size_t> inputs;
  std::vector<std::size_t> outputs;
  std::vector<Member> namedInputs;
  std::vector<Member> namedOutputs;
  for (std::size_t i = 0; i < prepared.inputs.size(); ++i) {
    const conversion::InputPort& port = prepared.inputs[i];
    if (prepared.model.inputs[i].influence == Influence::None || !port.isSettable ||
        port.kind == conversion::PortKind::Object || prepared.isMemory(port))
      continue;
    inputs.push_back(i);
    namedInputs.push_back({evidence::expressionOf({port.name}), port.shape});
  }
  for (std::size_t i = 0; i < prepared.outputs.size(); ++i) {
    const conversion::OutputPort& port = prepared.outputs[i];
    if (prepared.model.outputs[i].role < OutputRole::Echo || port.view > conversion::View::Prefix ||
        prepared.isMemory(port))
      continue;
    outputs.push_back(i);
    namedOutputs.push_back({evidence::expressionOf(prepared.outputs.describe(i)), port.shape});
  }

  Run run;
  std::vector<metamorphic::Values> tests;
  for (const execution::Input& test : prepared.model.testInputs) {
    if (tests.size() == kTestsTransformed || prepared.hasNull(test) || weight(test) > kHeaviestTest) continue;
    tests.push_back(portValues(prepared, inputs, test, run));
  }

  conversion::PortValues ports(prepared.inputs.size());
  std::int64_t work = 0;
  const auto runOn = [&](const metamorphic::Values& values) {
    for (std::size_t i = 0; i < inputs.size(); ++i) ports[inputs[i]] = &values[i];
    const bool fits = prepared.runOn(ports, prepared.primary(), run);
    work += fits ? run.call.work : 0;
    return fits && run.call.returned();
  };
  metamorphic::Profile profile = metamorphic::profile(
      namedInputs, namedOutputs, tests, seed,
      [&](metamorphic::Values& values, metamorphic::Values& results) {
        if (work > kPropertyWork || !runOn(values)) return false;
        results.resize(outputs.size());
        for (std::size_t i = 0; i < outputs.size(); ++i) results[i] = run.outputs[outputs[i]];
        return true;
      },
      challengesFor(prepared, inputs, seed));
  study.properties = std::move(profile.properties);
  for (const metamorphic::Values& test : profile.tests) {
    if (runOn(test)) prepared.model.testInputs.push_back(run.input);
  }
}

}  // namespace saber::profiler::study
