#include "profiler/study/dimensions.h"

#include <algorithm>

#include "metamorphic/profile.h"
#include "traces/recorder.h"

namespace saber::profiler {
namespace {

constexpr std::size_t kTestsTransformed = 16;
constexpr std::size_t kTestsTraced = 6;
constexpr std::size_t kTracesKept = 3;
constexpr std::size_t kHeaviestTest = 120;         // in values; larger tests say the same, slowly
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

traces::Graph trace(Subject& subject, const Input& input) {
  static Tracer tracer;
  Call call;
  subject.run(input, call, {&tracer});
  if (call.completed()) return tracer.recorder.finish();
  tracer.recorder.reset();
  return {};
}

void findTraces(Specimen& specimen, Study& study) {
  const auto& tests = specimen.notes.tests;
  // Half are plain, and half are the last found, which reach furthest.
  for (std::size_t i = 0; i < std::min(tests.size(), kTestsTraced); ++i) {
    traces::Graph graph = trace(specimen.subject, tests[i % 2 == 0 ? i / 2 : tests.size() - 1 - i / 2]);
    if (!graph.empty()) study.traces.push_back(std::move(graph));
  }
  std::stable_sort(study.traces.begin(), study.traces.end(),
                   [](const traces::Graph& left, const traces::Graph& right) {
                     return left.nodes.size() > right.nodes.size();
                   });
  study.traces.resize(std::min(study.traces.size(), kTracesKept));
  if (study.traces.empty()) study.whyNoTraces = "no call ran an instruction of its own";
}

void findProperties(Specimen& specimen, std::uint64_t seed, Study& study) {
  std::vector<std::size_t> inputs;
  std::vector<std::size_t> outputs;
  std::vector<Member> namedInputs;
  std::vector<Member> namedOutputs;
  for (std::size_t i = 0; i < specimen.inputs.size(); ++i) {
    const InputPort& port = specimen.inputs[i];
    if (specimen.notes.inputs[i].influence == Influence::None || !port.isSettable ||
        port.kind == PortKind::Object)
      continue;
    inputs.push_back(i);
    namedInputs.push_back({port.name, port.shape});
  }
  for (std::size_t i = 0; i < specimen.outputs.size(); ++i) {
    const OutputPort& port = specimen.outputs[i];
    if (specimen.notes.outputs[i].role < OutputRole::Echo || port.view > View::Prefix) continue;
    outputs.push_back(i);
    namedOutputs.push_back({port.name, port.shape});
  }

  Run run;
  std::vector<metamorphic::Values> tests;
  for (const Input& test : specimen.notes.tests) {
    if (tests.size() == kTestsTransformed || specimen.hasNull(test) || weight(test) > kHeaviestTest) continue;
    run.input = test;
    specimen.run(run);
    metamorphic::Values& values = tests.emplace_back();
    for (const std::size_t port : inputs) values.push_back(specimen.input(port, run));
  }

  PortValues ports(specimen.inputs.size());
  std::int64_t work = 0;
  const auto runOn = [&](const metamorphic::Values& values) {
    for (std::size_t i = 0; i < inputs.size(); ++i) ports[inputs[i]] = &values[i];
    const bool fits = specimen.runOn(ports, specimen.primary(), run);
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
  study.whyNoProperties = std::move(profile.whyNone);
  for (const metamorphic::Values& test : profile.tests) {
    if (runOn(test)) specimen.notes.tests.push_back(run.input);
  }
}

}  // namespace saber::profiler
