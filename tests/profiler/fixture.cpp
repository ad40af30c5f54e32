#include "tests/profiler/fixture.h"

#include <algorithm>
#include <stdexcept>

#include "core/print.h"
#include "profiler/pairs/comparing.h"
#include "profiler/study/extents.h"
#include "profiler/study/studying.h"
#include "tests/support/compiled_file.h"
#include "tests/support/source_tree.h"

namespace saber::profiler::testing {
namespace {

constexpr std::uint64_t kStudySeed = 1;

class NoRecordings final : public evidence::RecordingSource {
public:
  std::vector<evidence::TestCall> callsOf(FunctionId) override { return {}; }
  std::vector<evidence::RecordedObject> objectsOf(const std::string&, const std::string&) override {
    return {};
  }
};

execution::Context& makeContext() {
  static std::map<std::string, std::string> objects;
  const std::filesystem::path folder = "tests/profiler/programs";
  std::vector<CodeBase> codeBases{{.name = "programs", .root = saber::testing::sourceTree() / folder}};
  for (const char* name : {"functions.c", "stateful.c", "stateful.cpp", "classes.cpp", "callbacks.cpp"}) {
    saber::testing::CompiledFile file = saber::testing::compileForWorker(folder / name);
    objects[file.unit.source] = std::move(file.quickObject);
    codeBases[0].units.push_back(std::move(file.unit));
  }
  guards::install();
  static const Program program(std::move(codeBases));
  static jit::Loader loader(program, [](UnitId unit) { return objects.at(program.unit(unit).source); });
  static NoRecordings recordings;
  static execution::Context made(program, loader, recordings);
  return made;
}

}  // namespace

execution::Context& context() {
  static execution::Context& shared = makeContext();
  return shared;
}

FunctionId functionNamed(std::string_view name) {
  for (const FunctionId id : context().program.functions()) {
    if (context().program.function(id).name == name) return id;
  }
  throw std::runtime_error("no function is called " + std::string(name));
}

study::PreparedFunction callable(std::string_view name) {
  const FunctionId id = functionNamed(name);
  return {context(), id, {study::learnPointers(context(), id)}};
}

evidence::Study studyOf(std::string_view name) {
  return study::study(context(), {functionNamed(name), kStudySeed});
}

study::PreparedFunction studied(std::string_view name) {
  return {context(), functionNamed(name), wire::decode<study::CallModel>(studyOf(name).model)};
}

evidence::Comparison comparisonOf(std::string_view first, std::string_view second,
                                  const evidence::CompareJob& job) {
  study::PreparedFunction one = studied(first);
  study::PreparedFunction other = studied(second);
  // As saber gets it from a worker.
  return wire::decode<evidence::Comparison>(wire::encode(pairs::compare(one, other, job)));
}

Value numbers(std::initializer_list<std::int64_t> values) {
  Value list = Value::list();
  for (const std::int64_t value : values) list.items.push_back(number(value));
  return list;
}

execution::Input inputOf(const study::PreparedFunction& function, const std::vector<Value>& values) {
  execution::Input input = function.harness.simplestInput();
  for (std::size_t i = 0; i < values.size(); ++i) input.items.at(i) = values[i];
  return input;
}

Names inputNames(const study::PreparedFunction& function) {
  Names names;
  for (std::size_t i = 0; i < function.inputs.size(); ++i)
    names.push_back(evidence::expressionOf({function.inputs[i].name}));
  return names;
}

std::uint32_t outputNamed(const study::PreparedFunction& function, std::string_view name,
                          evidence::View view) {
  for (std::uint32_t i = 0; i < function.outputs.size(); ++i) {
    if (function.outputs[i].view == view && evidence::expressionOf({function.outputs[i].name}) == name)
      return i;
  }
  throw std::runtime_error("no output is called " + std::string(name));
}

const Value& CallOf::output(std::string_view name, evidence::View view) const {
  if (!call.returned()) throw std::runtime_error("the call did not return");
  return outputs[outputNamed(function_, name, view)];
}

}  // namespace saber::profiler::testing

void saber::PrintTo(const Value& value, std::ostream* out) {
  *out << print(value);
}
