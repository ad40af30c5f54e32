// The limits of one call grow with its input, so that a function can work through a long input and return a
// long result.
#pragma once

#include <cstddef>
#include <cstdint>

namespace saber::profiler::execution {

// While an Allowance exists, it applies to the call that is being made.
class Allowance {
public:
  // `values` is the weight of the input, apart from what every input of the function has.
  explicit Allowance(std::size_t values);
  Allowance(const Allowance&) = delete;
  ~Allowance();

  // An input with at most this many values gets nothing extra.
  static constexpr std::size_t kOrdinaryValues = 1024;

  // The call gets this much fuel, if its plan gives it less.
  static std::int64_t leastFuel();
  // How many more items an output buffer holds, and how many more values are read back.
  static std::size_t extraOutput();
};

}  // namespace saber::profiler::execution
