// One of the user's functions, loaded in a worker process and ready to be called. It combines the callable
// function, the flat lists of its inputs and outputs (its ports), and what has been learned about them (its
// CallModel). Studying a function and comparing two functions both work through this class.
#pragma once

#include "profiler/conversion/outputs.h"
#include "profiler/study/call_model.h"

namespace saber::profiler::study {

// The input and the results of one call. `outputs` points into `call`, so a Run must not move after it is
// filled.
struct Run {
  execution::Input input;
  execution::Call call;
  conversion::OutputValues outputs;
};

class PreparedFunction {
public:
  PreparedFunction(execution::Context& context, FunctionId function, CallModel callModel);
  PreparedFunction(const PreparedFunction&) = delete;

  // Calls the function on `run.input`, which afterwards lists what the call touched in assumed memory.
  void run(Run& run, execution::CallOptions options = {}) {
    harness.run(run.input, run.call, options);
    if (run.call.trouble != execution::Call::Trouble::NotBuilt) harness.listTouched(run.input);
    if (run.call.returned()) outputs.extract(run.input, run.call, run.outputs);
  }
  // Calls the function with these port values, and the other ports as in `base`. False if the values do not
  // fit.
  bool runOn(const conversion::PortValues& values, const execution::Input& base, Run& run,
             execution::CallOptions options = {});

  const Value& input(std::size_t port, const Run& run) const {
    return inputs.value(port, run.input, run.call);
  }
  // A test without null pointers. In a comparison it supplies the inputs that the other function does not
  // have.
  const execution::Input& primary() const { return primary_; }
  void choosePrimary();
  // The same, with the function's statics as they are before its first call.
  execution::Input primaryOfFirstCall() const;

  // Whether the port holds data of system calls. Such a port can be paired only with another of its kind.
  bool isSystemCall(const conversion::Leaf& port) const {
    return harness.slots()[port.path.slot].role == execution::SlotRole::Kernel;
  }
  bool hasNull(const execution::Input& input) const;
  // Whether an output that was classified as constant, untouched or a copy of an input is still so in this
  // call.
  bool keepsRole(std::size_t output, const Run& run) const;

  bool isStatic(const conversion::Leaf& port) const { return harness.slots()[port.path.slot].isStatic; }
  // Whether calls put something into this output, if only a constant.
  bool writes(std::size_t output) const;

  bool isMemory(const conversion::Leaf& port) const {
    return harness.slots()[port.path.slot].role == execution::SlotRole::Memory;
  }
  evidence::InputOrigin originOf(const Run& run) const;

  // It may repeat the call.
  evidence::CallRecord record(const Run& run, const evidence::Circumstances* circumstances = nullptr);
  std::vector<evidence::PortValue> recordInputs(const execution::Input& input) const;

  CallModel model;
  execution::Harness harness;
  conversion::InputPorts inputs;
  conversion::OutputPorts outputs;

private:
  void addAssumedPlaces(const Run& run, const evidence::Circumstances* circumstances,
                        evidence::CallRecord& call);

  execution::Input primary_;
};

}  // namespace saber::profiler::study
