// Runs user code inside the worker so that nothing it does can harm the worker or outlast the call.
// There is one set of guards per process, for one thread.
//
//   install();  confine(channel);      once
//   begin(conditions);                 for each call: forgets the last one, and restores the globals
//   allocate(…);  run(…);  …           any number of times: build inputs, run constructors, run the subject
//   branchesHit(), printed(), …        valid until the next begin
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <span>
#include <string>
#include <string_view>

#include "core/function_ref.h"
#include "core/trace_table.h"
#include "runtime/abi.h"

namespace saber::guards {

void install();
// From here on the process can use no descriptor but `channel`, and make no process, thread or file.
void confine(int channel);

struct Conditions {
  std::int64_t fuel = 100'000;  // for each run; stand-ins burn it too, by the bytes that they handle
  // Picks all that a sound function does not depend on: what uninitialised memory holds, where blocks lie and
  // how far apart, the clock and random numbers. One variant always gives the same.
  std::uint8_t variant = 0;
};
void begin(const Conditions& conditions);

enum class Ending : std::uint8_t {
  Returned,
  Threw,
  // Faults:
  BadAccess,
  Trapped,  // a division by zero, an illegal instruction, unreachable code
  Aborted,  // abort, exit, terminate, a bad free
  // No evidence either way:
  FailedAssertion,
  Overflowed,
  OutOfFuel,    // also stack, and room for output
  OutOfMemory,  // also a room's capacity, and std::bad_alloc or std::length_error
  Forbidden,    // a system call, or a library function that would make one
  Unresolved,   // a function or variable that nothing defines
};

struct Outcome {
  Ending ending = Ending::Returned;
  // The exception's mangled type, or what was forbidden or unresolved, or a few words on the fault. Never an
  // address.
  std::string_view detail;

  bool completed() const { return ending == Ending::Returned || ending == Ending::Threw; }
  bool faulted() const { return ending >= Ending::BadAccess && ending <= Ending::Aborted; }
};
// "reads out of bounds", "throws std::invalid_argument", "calls unlink, which is not allowed".
std::string describe(const Outcome& outcome);

// Watches one run closely, which makes it slow. Its methods run with the worker's own allocator.
class Observer {
public:
  virtual ~Observer() = default;
  virtual void block(const TraceNode* /*first*/) {}
  // Also for the access that faults, and for those of stand-ins, which have no node.
  virtual void read(const void* /*address*/, std::size_t /*size*/, const TraceNode* /*node*/) {}
  virtual void write(const void* /*address*/, std::size_t /*size*/, const TraceNode* /*node*/) {}
  virtual void compared(std::int64_t /*left*/, std::int64_t /*right*/, unsigned /*bits*/) {}
  virtual void comparedReals(double /*left*/, double /*right*/) {}
  virtual void comparedBytes(std::string_view /*left*/, std::string_view /*right*/) {
  }  // memcmp, strcmp, strstr, …
};

// Runs `code` on the guarded stack, with malloc and new taking from the arena. If it does not return, its
// frames are dropped without unwinding. Does not nest.
Outcome run(FunctionRef<void()> code, Observer* observer = nullptr);

// A zeroed block of the arena, aligned to 16 or more, that user code may free. Null if the arena is full.
std::byte* allocate(std::size_t size, std::size_t alignment = 16);

// The same, starting `skew` bytes after an aligned address. User code may not free it unless that is 0.
std::byte* allocateSkewed(std::size_t size, std::size_t skew);
// A block for output of unknown size. The first `size` bytes are zeroed and accessible. A write after them
// makes it grow, up to `capacity`, with bytes that it skipped holding the fill. Its cost does not depend on
// `capacity`.
std::byte* allocateRoom(std::size_t size, std::size_t capacity, std::size_t skew = 0);
std::size_t roomSize(const std::byte* room);

// How many bytes from `address` on can be read, up to `atMost`: 0 for freed, wild and null pointers.
std::size_t readableBytes(const void* address, std::size_t atMost);

// The live block of the arena that holds `address` or ends at it; empty with a null data() if there is none.
std::span<std::byte> blockAround(const void* address);

// The counters of the branches taken since `begin` or `forgetBranches`, in order of their first hit.
std::span<abi::BranchCounter* const> branchesHit();
void forgetBranches();

// The bytes allocated since `begin`, each large block counting as half a mebibyte.
std::size_t arenaUsed();
// The fuel that the last run burned.
std::int64_t fuelUsed();

// Streams. Texts passed in must live until the next `begin`. stdin, std::cin and descriptor 0 are one stream,
// and so are stdout, std::cout and descriptor 1. What goes to stderr is dropped.
void setStandardInput(std::string_view text);
bool standardInputWasRead();
std::string_view printed();
void forgetPrinted();
// A FILE that reads `text` and collects what is written to it. Null after eight in one call.
std::FILE* openFile(std::string_view text);
std::string_view writtenTo(std::FILE* file);

// System calls in inline assembly are forbidden unless this was called since `begin`. Then none is carried
// out, and they give these results in turn, and zero after them. `answers` must live until the next `begin`.
void answerSystemCalls(std::span<const std::int8_t> answers);
struct KernelUse {
  bool wasCalled = false;
  bool hidesMemory = false;   // a request points to something that `requests` does not show in full
  std::string_view requests;  // `unlink(<a.txt\0>);close(3);`, with the bytes of a block in angle brackets
};
KernelUse kernelUse();

}  // namespace saber::guards
