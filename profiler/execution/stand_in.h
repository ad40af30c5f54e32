// A stand-in is a callback that saber supplies. Its result depends only on the values of its arguments, and
// it can have any signature.
#pragma once

#include <optional>
#include <span>

#include "profiler/execution/callback_abi.h"
#include "profiler/execution/callback_values.h"
#include "runtime/abi.h"

namespace saber::profiler::execution {

class StandIn {
public:
  enum class Behaviour : std::uint8_t { Rising, Falling, Scrambled };

  // The registers and the stack of one call from the user's code.
  struct Incoming {
    std::array<std::uint64_t, kIntegerRegisters> integers;
    std::array<double, kRealRegisters> reals;
    const std::byte* stack;
  };

  // If `isWrapped`, it is called as the invoker of a std::function.
  StandIn(Context& context, TypeRef signature, bool isWrapped);

  // Prepares it for the next call of the function under test, and returns the address of its code. Each slot
  // has code of its own. With a `target`, it passes its calls on to that function.
  void* install(std::size_t slot, Behaviour behaviour, abi::Thunk target = nullptr) const;
  // If it has no result, this is the numbers in the arguments that it has received since.
  static std::span<const double> received(std::size_t slot);
  bool hidesArguments() const;

  // Handles one call. `registers` is sixteen zeroed bytes for the result.
  void respond(std::size_t slot, const Incoming& incoming, std::byte* registers) const;

private:
  using Scratch = std::array<std::uint64_t, 2>;

  const std::byte* findArgument(std::size_t index, const Incoming& incoming, Scratch& scratch) const;
  void forward(abi::Thunk target, const Incoming& incoming, std::byte* result) const;
  void compute(std::size_t slot, const Incoming& incoming, std::byte* result) const;

  CallbackAbi abi_;
  std::vector<NumberReader> readers_;
  TypeRef result_;
  NumberWriter writer_;
  // An argument that is a pointer of the result's type. It is returned as it is.
  std::optional<std::size_t> returned_;
};

}  // namespace saber::profiler::execution
