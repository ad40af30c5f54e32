// A caveat is a difference between two functions that does not change their outputs on an ordinary call. Two
// functions that differ only in caveats are compatible.
#pragma once

#include <cstdint>

namespace saber::evidence {

// What one function does, and the other does not. The numbers are stored in workspaces, so add at the end.
enum class CaveatKind : std::uint8_t {
  Fault,        // makes a bad access, traps, aborts or fails an assertion
  Overflow,     // overflows a signed integer or a shift
  Hang,         // runs out of fuel where the other finishes at once
  Aliasing,     // gives other outputs when two arguments share memory
  Allocation,   // faults when an allocation fails
  Ownership,    // leaks, frees an argument, or returns memory that the caller does not own
  Message,      // writes other text to stderr, the system log or an exception's message
  Rounding,     // has another rounding error, or another sign of zero
  UnusedBytes,  // leaves other bytes after the terminator of a string
  Locale,       // depends on the locale, in a code base that sets one
};

// Whether the function that has the caveat fails on its input. Otherwise both complete, and neither is worse.
constexpr bool isFailure(CaveatKind kind) {
  return kind <= CaveatKind::Hang || kind == CaveatKind::Allocation;
}

}  // namespace saber::evidence
