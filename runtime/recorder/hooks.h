// The binary interface between the user's programs and the recorder, the preloaded library that records
// function calls during `saber record`. saber's compiler plugin inserts probes, small pieces of code that
// call these hooks when a function is entered or left and when a test begins or ends.
//
// An instrumented file refers to one symbol of the recorder, weakly, and only in its constructor. Without the
// recorder, `hooks` stays null and every countdown stays 0, so a probe costs a load and a branch.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/hash.h"

namespace saber::recorder {

// Changes whenever probes that were built earlier would be misread, since built programs outlive a version of
// saber.
inline constexpr std::uint64_t kHooksVersion = 1;
inline constexpr const char* kAttachSymbol = "__saber_attach";

// Whether a mangled symbol belongs to GoogleTest, Catch2 or doctest.
inline bool belongsToAFramework(std::string_view symbol) {
  if (!symbol.starts_with("_ZN")) return false;
  symbol.remove_prefix(symbol.starts_with("_ZNK") ? 4 : 3);
  return symbol.starts_with("7testing") || symbol.starts_with("5Catch") || symbol.starts_with("7doctest");
}

struct Module;

// The special results of `enter`. Any other is a ticket to pass to `leave`.
inline constexpr std::uint64_t kNotWatched = 0;
inline constexpr std::uint64_t kSkipCall = 1;  // the result is in place: return it

// The plugin calls these by their offsets, so their order must not change.
struct Hooks {
  // `arguments[i]` points to the i-th argument, counting `this` first.
  std::uint64_t (*enter)(Module* module, std::uint64_t function, void** arguments, void* result);
  void (*leave)(std::uint64_t ticket, void** arguments, void* result);
  // Tells where the locals lie whose addresses are taken. Returns a mark, never 0, for `forgetLocals`.
  std::uint64_t (*noteLocals)(void** addresses, const std::uint32_t* sizes, std::uint64_t count,
                              void** returnAddress);
  void (*forgetLocals)(std::uint64_t mark);
  // `suite` and `fixture` may be null. `fixture` is any address that distinguishes the test from tests nested
  // in it. `endTest` is ignored unless it has the fixture that the test began with.
  void (*beginTest)(void* fixture, std::uint64_t framework, const char* suite, const char* name);
  void (*endTest)(void* fixture, std::uint64_t outcome);  // a TestOutcome
  void (*detach)(Module* module);
};

struct ProbedFunction {
  Hash symbol;  // the hashText of the mangled name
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

// For code that has no Module. Returns null unless this process is recorded by hooks of that version.
extern "C" [[gnu::weak]] const saber::recorder::Hooks* __saber_hooks(std::uint64_t version);
