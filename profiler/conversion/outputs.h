// A function's outputs as a flat list of ports. After the plain ones come views: other ways to read the same
// outputs, so that C's idioms can meet the values that they stand for.
#pragma once

#include <optional>
#include <vector>

#include "profiler/conversion/inputs.h"

namespace saber::profiler {

enum class View : std::uint8_t {
  Plain,
  Prefix,   // as many items of a buffer as a count says
  Guarded,  // an out-parameter if the result is true, and otherwise nothing
  TextAt,   // the string that a returned pointer points to
  Line,     // printed text without its final newline
  Parsed,   // the number that was printed
};

struct OutputPort : Leaf {
  View view = View::Plain;
  std::vector<std::size_t> covers;      // the plain ports that it is made of, the main one first
  std::optional<std::size_t> ownInput;  // the input port in the same place
  bool isPrinted = false;
};

// The outputs of one call. They point into the Call.
struct OutputValues {
  std::vector<const Value*> values;
  std::vector<Value> views;

  const Value& operator[](std::size_t port) const { return *values[port]; }
};

class OutputPorts {
public:
  OutputPorts(const Subject& subject, const InputPorts& inputs);

  std::size_t size() const { return ports_.size(); }
  const OutputPort& operator[](std::size_t port) const { return ports_[port]; }

  // Of a call that returned. A view that makes no sense for this call is Unknown.
  void extract(const Input& input, const Call& call, OutputValues& outputs) const;

  // `3`, or `result = 3, values = {1, 2}`.
  std::string show(const OutputValues& outputs, FunctionRef<bool(std::size_t port)> wanted) const;

private:
  void addViews();
  void addView(View view, std::string name, const Shape* shape, std::vector<std::size_t> covers);
  void computeView(const OutputPort& port, const Input& input, const Call& call, Value& view) const;

  const Subject& subject_;
  std::vector<OutputPort> ports_;
  std::size_t plainCount_ = 0;
};

}  // namespace saber::profiler
