// What the plugin's probes and the recorder know of each other.
//
// An instrumented file names one symbol of the recorder, weakly, and only in its constructor. Without the
// recorder `hooks` stays null and every countdown stays 0, so a probe is a load and a branch.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/hash.h"

namespace saber::recorder {

// Changes whenever probes that were built earlier would be misread, since built programs outlive a version of
// saber.
inline constexpr std::uint64_t kHooksVersion = 1;
inline constexpr const char* kAttachSymbol = "__saber_attach";

// Whether a symbol is of GoogleTest, Catch2 or doctest.
inline bool belongsToAFramework(std::string_view symbol) {
  if (!symbol.starts_with("_ZN")) return false;
  symbol.remove_prefix(symbol.starts_with("_ZNK") ? 4 : 3);
  return symbol.starts_with("7testing") || symbol.starts_with("5Catch") || symbol.starts_with("7doctest");
}

struct Module;

// What `enter` returns, unless it is a ticket to hand to `leave`.
inline constexpr std::uint64_t kNotWatched = 0;
inline constexpr std::uint64_t kSkipCall = 1;  // the result is in place: return it

// The plugin finds these by their positions.
struct Hooks {
  // `arguments[i]` points to the i-th argument, counting `this` first.
  std::uint64_t (*enter)(Module* module, std::uint64_t function, void** arguments, void* result);
  void (*leave)(std::uint64_t ticket, void** arguments, void* result);
  // Tells where the locals lie whose addresses are taken. Returns a mark, never 0, for `forgetLocals`.
  std::uint64_t (*noteLocals)(void** addresses, const std::uint32_t* sizes, std::uint64_t count,
                              void** returnAddress);
  void (*forgetLocals)(std::uint64_t mark);
  // `suite` and `fixture` may be null. `fixture` is any address that tells the test from those inside it.
  // A test ends only with the fixture that it began with.
  void (*beginTest)(void* fixture, std::uint64_t framework, const char* suite, const char* name);
  void (*endTest)(void* fixture, std::uint64_t outcome);  // a TestOutcome
  void (*detach)(Module* module);
};

struct ProbedFunction {
  Hash symbol;  // hashText of it
  std::uint64_t argumentCount;
};

struct ProbedVariable {
  void* address;
  std::uint64_t size;
  Hash symbol;
};

struct Module {
  const Hooks* hooks;
  std::uint64_t version;
  Hash digest;
  // One for each function:  if (countdown != 0 && --countdown == 0) ticket = hooks->enter(…);
  std::uint32_t* countdowns;
  const ProbedFunction* functions;
  std::uint64_t functionCount;
  const ProbedVariable* variables;
  std::uint64_t variableCount;
};

}  // namespace saber::recorder
