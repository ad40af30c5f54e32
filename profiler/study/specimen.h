// A function with its ports and what is known of them.
#pragma once

#include "profiler/conversion/outputs.h"
#include "profiler/study/notes.h"

namespace saber::profiler {

// One call, with room for all that it needs. Its outputs point into it, so it must not move after `run`.
struct Run {
  Input input;
  Call call;
  OutputValues outputs;
};

class Specimen {
public:
  Specimen(Context& context, FunctionId function, Notes theNotes);
  Specimen(const Specimen&) = delete;

  // Calls it on `run.input`.
  void run(Run& run, Watch watch = {}) {
    subject.run(run.input, run.call, watch);
    if (run.call.returned()) outputs.extract(run.input, run.call, run.outputs);
  }
  // Calls it with these ports set, and the others as in `base`. False if the values do not fit.
  bool runOn(const PortValues& values, const Input& base, Run& run, Watch watch = {});

  const Value& input(std::size_t port, const Run& run) const {
    return inputs.value(port, run.input, run.call);
  }
  // A test without null pointers, which supplies the inputs that have no partner.
  const Input& primary() const { return primary_; }
  void choosePrimary();

  // What passes to and from the kernel stands for nothing else.
  bool isKernels(const Leaf& port) const { return subject.slots()[port.path.slot].role == SlotRole::Kernel; }
  bool hasNull(const Input& input) const;
  // Whether an output that is no more than a constant or an echo is still so in this call.
  bool keepsRole(std::size_t output, const Run& run) const;

  std::string showInput(const Run& run) const;
  std::string showOutput(const Run& run) const;

  Notes notes;
  Subject subject;
  InputPorts inputs;
  OutputPorts outputs;

private:
  Input primary_;
};

}  // namespace saber::profiler
