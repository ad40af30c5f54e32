// Presents a function's outputs as a flat list of ports. A port is one number, string or list: the result, a
// field of it, an out-parameter, a global. Two functions are compared by pairing their ports.
//
// The plain ports are followed by views, which are other ways to read the same outputs. For example, a buffer
// and a returned count can be viewed as one list, and so be compared with a returned `std::vector`.
#pragma once

#include <optional>
#include <vector>

#include "profiler/conversion/inputs.h"

namespace saber::profiler::conversion {

using evidence::View;

struct OutputPort : Leaf {
  View view = View::Plain;
  std::vector<std::size_t> covers;      // the plain ports that it is made of, the main one first
  std::optional<std::size_t> ownInput;  // the input port for the same memory, if there is one
  bool isPrinted = false;
  bool holdsCString = false;  // an array of characters into which the function may copy a C string
};

// The outputs of one call. They point into the Call.
struct OutputValues {
  std::vector<const Value*> values;
  std::vector<Value> views;

  const Value& operator[](std::size_t port) const { return *values[port]; }
};

class OutputPorts {
public:
  OutputPorts(const execution::Harness& harness, const InputPorts& inputs);

  std::size_t size() const { return ports_.size(); }
  const OutputPort& operator[](std::size_t port) const { return ports_[port]; }

  // Reads the outputs of a call that returned. A view that makes no sense for this call is Unknown.
  void extract(const execution::Input& input, const execution::Call& call, OutputValues& outputs) const;

  evidence::Port describe(std::size_t port) const;
  // The values of the `wanted` plain ports, for a report.
  std::vector<evidence::PortValue> record(const OutputValues& outputs,
                                          FunctionRef<bool(std::size_t port)> wanted) const;

private:
  void addViews();
  void addView(View view, const Shape* shape, std::vector<std::size_t> covers);
  void computeView(const OutputPort& port, const execution::Input& input, const execution::Call& call,
                   Value& view) const;

  const execution::Harness& harness_;
  std::vector<OutputPort> ports_;
  std::size_t plainCount_ = 0;
};

}  // namespace saber::profiler::conversion
