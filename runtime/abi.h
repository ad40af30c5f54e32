// The binary interface between instrumented user code and the runtime that runs it safely (runtime/guards).
// saber-ir compiles each source file (a "unit") to an object, which the worker process loads with a JIT. This
// header declares the tables that such an object exports, and every runtime symbol that it may use.
//
// The instrumentation inserts checks, called probes, for memory accesses, branches, comparisons and fuel (a
// count of the work that a call may still do). One build serves for running, observing and tracing: each
// probe has a fast path of a few inline instructions and a slow path that is a call, and to observe or trace,
// the runtime makes every probe take the slow path.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/trace_table.h"

namespace saber::abi {

// All memory that user code may own (its code, globals, stack, heap and inputs) lies in one region at a fixed
// address, so that addresses are the same in every worker. Each byte has a shadow byte with its permissions.
inline constexpr std::uintptr_t kRegionBase = 0x2000'0000'0000;
inline constexpr std::uintptr_t kRegionSize = 0x8100'0000;
inline constexpr std::uintptr_t kShadowBase = 0x2001'0000'0000;
inline constexpr std::uint8_t kReadable = 1;
inline constexpr std::uint8_t kWritable = 2;

// Calls one user function through a uniform signature. `arguments[i]` points to the i-th argument, counting
// `this` first. A reference is passed as a pointer. The result is built at `result`. The result and each
// argument are aligned and padded to 16 bytes.
using Thunk = void (*)(void** arguments, void* result);

struct BranchCounter {
  std::uint32_t hits;
  std::uint32_t id;  // set by the loader to the program's number for the branch
};

// The memory of one global of any kind, including string literals. The instrumentation leaves a gap on both
// sides of each.
struct DataSpan {
  void* address;
  std::uint64_t size;
  std::uint64_t isConstant;
};

struct FunctionEntry {
  void* address;
  Thunk thunk;              // null if the function cannot be called
  BranchCounter* counters;  // one for each of its branches
  const TraceNode* nodes;   // its instructions
  std::uint64_t nodeCount;
};

// The type of the symbol `__saber_unit`. Functions and globals are in the same order as in the Unit.
struct UnitTable {
  const FunctionEntry* functions;
  std::uint64_t functionCount;  // the Unit's further functions are templates that have no code
  void* const* globals;
  const DataSpan* spans;
  std::uint64_t spanCount;
  void (*const* initialisers)();  // in the order that they must run
  std::uint64_t initialiserCount;
};
inline constexpr const char* kUnitTableSymbol = "__saber_unit";

inline constexpr std::size_t kVariadicWords = 8;

enum class OperandKind : std::uint8_t {
  None,
  Boolean,
  Integer,
  Real,
  Pointer,
  Text,    // an array of characters
  String,  // a std::string
};

// An argument of a call, its result, or a part of a local variable whose address is an argument.
struct CallOperand {
  OperandKind kind;
  std::uint8_t argument;  // for a part: the argument that points to the variable
  std::uint16_t size;     // in bytes; for a pointer argument, that of the local variable it points to, or 0
  std::uint32_t offset;   // for a part: its position in the variable
};

// Describes a call, so that the runtime can answer it in place of the callee. In memory it is followed by a
// CallOperand for each argument, and then one for each part.
struct CallSite {
  std::array<CallOperand, 2> results;  // a small struct comes back in two registers
  std::int32_t constant;               // the constant that `use` refers to
  ValueUse use;                        // of the result
  std::uint8_t argumentCount;
  std::uint8_t partCount;
  bool neverReturns : 1;
  bool returnsInMemory : 1;   // the first argument points to the memory for the result
  bool hasMoreArguments : 1;  // the others are of kinds that cannot be described

  std::span<const CallOperand> arguments() const {
    return {reinterpret_cast<const CallOperand*>(this + 1), argumentCount};
  }
  std::span<const CallOperand> parts() const { return {arguments().data() + argumentCount, partCount}; }
};

// Why instrumented code ends a call by itself.
enum class Stop : std::uint32_t {
  // Also a shift by the width or more, and a floating-point number that does not fit the integer it is cast
  // to.
  SignedOverflow,
  DivisionByZero,
  Unreachable,
  SystemCall,       // in inline assembly
  ThreadPointer,    // inline assembly that reads the thread's control block
  IndexPastMember,  // of an array that is followed by other members of its struct
};

}  // namespace saber::abi

extern "C" {

// Fuel. Each block of a user function, and each entry and loop of a library function, does
//   if ((__saber_fuel -= cost) < 0) __saber_block(the block's first node or null in library code, cost);
extern std::int64_t __saber_fuel;
void __saber_block(const saber::TraceNode* first, std::uint64_t cost);

// Memory. An access of 1, 2, 4 or 8 bytes goes ahead when `address - kRegionBase < __saber_fast_limit` and
// every shadow byte has the needed bit. Otherwise, and for other sizes, one of these is called first, and
// returns only if the access may go ahead. `node` is null in library code.
extern std::uint64_t __saber_fast_limit;
void __saber_read(const void* address, std::uint64_t size, const saber::TraceNode* node);
void __saber_write(void* address, std::uint64_t size, const saber::TraceNode* node);
// Checks an integer or vector load that is declared as aligned to its size. It may run over the end of the
// object that it starts in, as the word loads of an optimised strlen do.
void __saber_read_word(const void* address, std::uint64_t size, const saber::TraceNode* node);
// Called before an access at a variable offset from a global, which could jump over the gap. `size` is 0 for
// a global of another file. It is called only if the inline check cannot tell that `address` is inside.
void __saber_check_global(const void* global, std::uint64_t size, const void* address);

// Local arrays, variable-length ones too, live on a checked stack of their own, filled with `__saber_fill`.
// A function takes a mark on entry and releases it on return.
void* __saber_locals_mark();
void* __saber_local(std::uint64_t size, std::uint64_t alignment);
void __saber_locals_release(void* mark);
// The fill pattern for uninitialised memory: one byte, repeated eight times. The user's other locals start
// with it too, so that a result which depends on an uninitialised one changes when the pattern does.
extern std::uint64_t __saber_fill;

// Branches.  if (counter->hits++ == 0) __saber_first_hit(counter);
void __saber_first_hit(saber::abi::BranchCounter* counter);

// Comparisons in user functions, a switch's cases too, but none of pointers.  if (__saber_observing) …
// Integers are extended by sign, unless the comparison is unsigned.
extern std::uint8_t __saber_observing;
void __saber_compare(std::int64_t left, std::int64_t right, std::uint32_t bits);
void __saber_compare_real(double left, double right);

// Calls of the user's functions, of undefined ones and through pointers. `caller` is null in library code.
//   if (__saber_intercepting) callee = __saber_callee(callee, site, caller);
extern std::uint8_t __saber_intercepting;
void* __saber_callee(void* callee, const saber::abi::CallSite* site, const void* caller);
// libstdc++.so is not instrumented, so each pointer is announced before it is passed there.
//   if (__saber_intercepting) __saber_expose(address, whether it is the `this` of a std::string);
void __saber_expose(void* address, std::uint32_t isString);
// The arguments that a thunk passes to a variadic function after the named ones.
extern std::uint64_t __saber_variadic[saber::abi::kVariadicWords];

[[noreturn]] void __saber_stop(saber::abi::Stop why);

// Replaces a `syscall` instruction. Registers that the instruction was not given are zero.
std::int64_t __saber_system_call(std::int64_t number, std::int64_t a, std::int64_t b, std::int64_t c,
                                 std::int64_t d, std::int64_t e, std::int64_t f);

// The memory intrinsics become calls of these, so that they never reach a memcpy of the user's own.
void __saber_copy(void* to, const void* from, std::uint64_t size, const saber::TraceNode* node);
void __saber_set(void* to, int byte, std::uint64_t size, const saber::TraceNode* node);
}
