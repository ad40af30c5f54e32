// The public interface of the guards: the in-process sandbox in which the worker process runs the user's
// functions. Nothing that such a function does can harm the worker or outlast the call. Memory accesses are
// checked, crashes are caught, work is limited by a budget called fuel, library functions are replaced by
// models, and globals are restored. There is one set of guards per process, for one thread.
//
//   install();  confine(channel);      once
//   begin(conditions);                 for each call: forgets the last one, and restores the globals
//   allocate(…);  run(…);  …           any number of times: build inputs, run constructors, run the function
//   branchesHit(), printed(), …        valid until the next begin
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <span>
#include <string>
#include <string_view>

#include "core/function_ref.h"
#include "core/reason.h"
#include "core/trace_table.h"
#include "runtime/abi.h"

namespace saber::guards {

void install();
// After this call the process can use no descriptor but `channel`, and can create no process, thread or file.
void confine(int channel);

struct Conditions {
  // The work budget of each run, in about one unit per basic block. The models of library functions burn it
  // too, by the bytes that they handle.
  std::int64_t fuel = 100'000;
  // Selects everything that a correct function should not depend on: the contents of uninitialised memory,
  // the addresses and spacing of blocks, the clock and random numbers. The same variant always gives the same
  // values, so running with two variants reveals such a dependence.
  std::uint8_t variant = 0;

  std::int32_t zoneMinutes = 0;  // how far local time is ahead of UTC
  int errorNumber = 0;           // what errno holds at the start
  std::string_view variable;     // `NAME=value`, which getenv finds. It must live until the next `begin`.
};
void begin(const Conditions& conditions);

// What uninitialised memory holds in variant 0 and in kOtherRareVariant. Real data seldom has these bytes, so
// memory that nothing has written can be recognised.
inline constexpr std::array<std::uint8_t, 2> kRareFills = {0xa5, 0x1e};
inline constexpr std::uint8_t kOtherRareVariant = 3;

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
  OutOfFuel,    // also too deep a stack, and too much output
  OutOfMemory,  // also a growable buffer's limit, and std::bad_alloc or std::length_error
  Forbidden,    // a system call, or a library function that would make one
  Unresolved,   // a function or variable that nothing defines
};

struct Outcome {
  Ending ending = Ending::Returned;
  Cause cause = Cause::None;  // the detail of any ending but Returned
  // The mangled type of an exception, or what was forbidden or unresolved. It is never an address.
  std::string_view detail;

  Reason reason() const { return {cause, {std::string(detail)}}; }
  bool completed() const { return ending == Ending::Returned || ending == Ending::Threw; }
  bool faulted() const { return ending >= Ending::BadAccess && ending <= Ending::Aborted; }
};

// Receives the blocks, memory accesses and comparisons of one run, which makes the run slow. Its methods run
// with the worker's own allocator.
class Observer {
public:
  virtual ~Observer() = default;
  virtual void block(const TraceNode* /*first*/) {}
  // These are also called for an access that faults, and for those of library models, whose `node` is null.
  virtual void read(const void* /*address*/, std::size_t /*size*/, const TraceNode* /*node*/) {}
  virtual void write(const void* /*address*/, std::size_t /*size*/, const TraceNode* /*node*/) {}
  virtual void compared(std::int64_t /*left*/, std::int64_t /*right*/, unsigned /*bits*/) {}
  virtual void comparedReals(double /*left*/, double /*right*/) {}
  // Called for memcmp, strcmp, strstr and the like.
  virtual void comparedBytes(std::string_view /*left*/, std::string_view /*right*/) {}
};

// Runs `code` on a separate, guarded stack, with malloc and new allocating from the arena (a heap that
// `begin` empties). If the run is ended early, its frames are dropped without unwinding. Calls cannot be
// nested.
Outcome run(FunctionRef<void()> code, Observer* observer = nullptr);

// Returns a zeroed block of the arena, aligned to 16 or more, that user code may free. Returns null if the
// arena is full.
std::byte* allocate(std::size_t size, std::size_t alignment = 16);

// Like `allocate`, but the block starts `skew` bytes after an aligned address. User code may free it only if
// `skew` is 0.
std::byte* allocateSkewed(std::size_t size, std::size_t skew);
// Returns a growable buffer, for output of unknown size. The first `size` bytes are zeroed and accessible. A
// write after them makes it grow, up to `capacity`, and any bytes that the write skipped hold the pattern of
// uninitialised memory. The cost does not depend on `capacity`.
std::byte* allocateGrowableBuffer(std::size_t size, std::size_t capacity, std::size_t skew = 0);
std::size_t growableBufferSize(const std::byte* buffer);

// How many bytes from `address` on can be read, up to `atMost`: 0 for freed, wild and null pointers.
std::size_t readableBytes(const void* address, std::size_t atMost);

// The live block of the arena that holds `address` or ends at it; empty with a null data() if there is none.
std::span<std::byte> blockAround(const void* address);

// How many blocks the arena has given out since `begin`, and whether an address lies in a later one.
std::size_t blockCount();
bool isNewerThan(std::size_t count, const void* address);
// The size of the live blocks after the first `count` that nothing leads to: neither `roots`, nor an earlier
// block, nor a global.
std::size_t unreachableBytes(std::size_t count, std::span<const std::span<const std::byte>> roots);

// Makes the nth call of malloc, calloc or realloc from now on return null, until the next `begin`.
void failAllocation(std::uint32_t nth);
bool hasAllocationFailed();

// The value that the last run left in errno.
int errorNumber();

// The first few names that getenv was asked for since `begin`.
std::span<const std::string> variablesAskedFor();

// The plain fields of the exception that ended the last run, as bytes. They start after the pointers at the
// beginning of the object, such as that to its vtable, and end before the next pointer.
std::string_view thrownFields();

// The counters of the branches taken since `begin` or `forgetBranches`, in order of their first hit.
std::span<abi::BranchCounter* const> branchesHit();
void forgetBranches();

// The bytes allocated since `begin`. Each block of half a mebibyte or more counts as half a mebibyte.
std::size_t arenaUsed();
// The fuel that the last run burned.
std::int64_t fuelUsed();
// The fuel that the runs before it have burned since `begin`.
std::int64_t fuelUsedEarlier();

// Streams. Texts passed in must live until the next `begin`. stdin, std::cin and descriptor 0 are one stream,
// and so are stdout, std::cout and descriptor 1.
void setStandardInput(std::string_view text);
bool standardInputWasRead();
std::string_view printed();

// The text for stderr and the system log, and the message of an exception that ended a run.
std::string_view messages();
// Forgets both.
void forgetPrinted();
// Returns a FILE that reads `text` and collects what is written to it, or null if the call has too many open.
std::FILE* openFile(std::string_view text);
std::string_view writtenTo(std::FILE* file);

// Returns 0 if the file has been closed.
std::size_t positionIn(std::FILE* file);

// System calls in inline assembly are forbidden unless this was called since `begin`. After it they are
// simulated: none is executed, and they return these results in turn, and then zero. `answers` must live
// until the next `begin`.
void answerSystemCalls(std::span<const std::int8_t> answers);
struct KernelUse {
  bool wasCalled = false;
  bool hidesMemory = false;   // a request points to something that `requests` does not show in full
  std::string_view requests;  // `unlink(<a.txt\0>);close(3);`, with the bytes of a block in angle brackets
};
KernelUse kernelUse();

}  // namespace saber::guards
