#include "profiler/study/dimensions.h"

#include <algorithm>

#include "metamorphic/profile.h"
#include "traces/recorder.h"

namespace saber::profiler::study {
namespace {

constexpr std::size_t kTestsTransformed = 16;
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
    run.input = test;
    prepared.run(run);
    metamorphic::Values& values = tests.emplace_back();
    for (const std::size_t port : inputs) values.push_back(prepared.input(port, run));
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
      namedInputs, namedOutputs, tests, seed, [&](metamorphic::Values& values, metamorphic::Values& results) {
        if (work > kPropertyWork || !runOn(values)) return false;
        results.resize(outputs.size());
        for (std::size_t i = 0; i < outputs.size(); ++i) results[i] = run.outputs[outputs[i]];
        return true;
      });
  study.properties = std::move(profile.properties);
  for (const metamorphic::Values& test : profile.tests) {
    if (runOn(test)) prepared.model.testInputs.push_back(run.input);
  }
}

}  // namespace saber::profiler::study
