// Where the x86-64 calling convention puts the arguments and the result of a callback. saber calls the user's
// functions through generated thunks, but the user's code calls a stand-in directly.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/program.h"

namespace saber::profiler::execution {

inline constexpr std::size_t kIntegerRegisters = 6;
inline constexpr std::size_t kRealRegisters = 8;

// The place of eight bytes.
struct WordPlace {
  enum class Bank : std::uint8_t { Integer, Real, Stack } bank{};
  std::size_t index = 0;
};

struct ArgumentPlace {
  // One or two registers, or the first word on the stack. It is empty for an empty class.
  std::vector<WordPlace> words;
  bool holdsAddress = false;  // the caller passes the address of the argument
};

struct CallbackAbi {
  std::vector<ArgumentPlace> arguments;
  // The registers of the result. A long double has the bank Stack, which stands for the x87 stack.
  std::vector<WordPlace::Bank> result;
  bool hasResultAddress = false;  // the first integer register says where to put the result
};

// If `isWrapped`, it is the convention of a std::function's invoker, which takes the function object first
// and all arguments by reference.
CallbackAbi callbackAbiOf(const Program& program, TypeRef signature, bool isWrapped);

}  // namespace saber::profiler::execution
