// Lets the worker answer a call that user code makes, in place of the callee. That is how a function which is
// undefined or forbidden, or which an assumed pointer stands for, can be called without running anything.
#pragma once

#include <array>
#include <span>

#include "runtime/abi.h"
#include "runtime/guards/guards.h"

namespace saber::guards {

struct InterceptedCall {
  const void* callee = nullptr;  // null for a system call, whose number is then the first argument
  const abi::CallSite* site = nullptr;
  std::span<const std::uint64_t> arguments;  // the bits of each, as the site lists them
  std::array<std::uint64_t, 2> results{};
};

// Its methods run with the worker's own allocator.
class Interceptor {
public:
  virtual ~Interceptor() = default;
  // Whether `answer` is to be called in place of the callee. `caller` is null for library code.
  virtual bool replaces(const void* callee, const abi::CallSite& site, const void* caller) = 0;

  enum class Then : std::uint8_t {
    Return,
    GiveUp,  // the run has made too many such calls
    // The run ends, but its stack and locals stay as they are until the next `begin`, for other runs to read.
    Suspend,
  };
  virtual Then answer(InterceptedCall& call) = 0;
};

// Applies to all runs until the next `begin`, or until it is replaced.
void intercept(Interceptor* interceptor);

// Passes a system call to the interceptor. Returns false if there is none.
bool interceptSystemCall(std::span<const std::uint64_t, 7> numberAndArguments, std::int64_t& result);

// If nothing may be called or read at this address because its symbol is undefined or forbidden, returns that
// symbol and where it starts.
struct BlockedSymbol {
  std::string_view name;
  std::span<std::byte> memory;
};
BlockedSymbol blockedSymbolAround(const void* address);

}  // namespace saber::guards
