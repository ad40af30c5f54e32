#include "runtime/guards/call.h"

#include <cxxabi.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <new>
#include <stdexcept>
#include <typeinfo>
#include <utility>

#include "runtime/guards/assumed_access.h"
#include "runtime/guards/growable_buffers.h"
#include "runtime/guards/heap.h"
#include "runtime/guards/interception.h"
#include "runtime/guards/kernel.h"
#include "runtime/guards/libc_models/library_state.h"
#include "runtime/guards/linking.h"
#include "runtime/guards/locals.h"
#include "runtime/guards/pages.h"
#include "runtime/guards/stack.h"
#include "runtime/guards/streams.h"

namespace saber::guards {

constinit Call call;

namespace {

// Frames leave unwritten (zero) holes in the stack, and the more a call does, the larger those may be.
// `scrubStack` must look past them. Its reach grows with the fuel used, so that it stays a small part of the
// call's cost.
constexpr std::size_t kLeastStackHole = 256;
constexpr std::size_t kWorkerStackHole = 2048;  // if the worker's own functions have run on that stack
constexpr std::size_t kStackHolePerFuel = 16;
constexpr std::size_t kLargestStackHole = 16 * 1024;

// Enough to sieve or tabulate ten million entries.
constexpr std::int64_t kInitialiserFuel = 100'000'000;

// The start of the Itanium ABI's __cxa_eh_globals.
struct ExceptionsInFlight {
  void* caught;
  unsigned uncaught;
};

// These are not kept as an Outcome: copying one with its padding stalls the processor for a quarter of a
// small call's time.
Ending lastEnding = Ending::Returned;
Cause lastCause = Cause::None;
std::string_view lastDetail;
std::int64_t observedFuel = 0;
std::int64_t lastFuelUsed = 0;
std::int64_t earlierFuelUsed = 0;
std::size_t stackHole = 0;
int userErrno = 0;
bool isSuspended = false;
std::array<char, 64> thrownBytes;
std::string_view lastThrownFields;

// Returns the byte that uninitialised memory holds. The first two differ in sign, in the lowest bit and as
// truth values.
std::uint8_t fillFor(std::uint8_t variant) {
  constexpr std::uint8_t kFills[] = {kRareFills[0], 0x00, 0x5a, kRareFills[1], 0xff, 0x01, 0x80, 0x37};
  return kFills[variant % std::size(kFills)];
}

void setOutcome(Ending ending, Cause cause, std::string_view detail = {}) {
  lastEnding = ending;
  lastCause = cause;
  lastDetail = detail;
}

bool looksLikePointer(const char* word) {
  constexpr std::uintptr_t kLowestMapping = std::uintptr_t{1} << 44;
  constexpr std::uintptr_t kEndOfUserSpace = std::uintptr_t{1} << 47;
  std::uintptr_t value = 0;
  std::memcpy(&value, word, sizeof value);
  return value - kRegion.begin < kRegion.size() || (value >= kLowestMapping && value < kEndOfUserSpace);
}

// Call it in a handler, while the exception is alive.
void noteThrownFields() {
  constexpr std::size_t kWord = sizeof(void*);
  const std::exception_ptr current = std::current_exception();
  // libstdc++'s exception_ptr is the address of the object.
  const char* object = nullptr;
  std::memcpy(static_cast<void*>(&object), static_cast<const void*>(&current), sizeof object);
  if (object != libraryState.thrownByUser) return;
  const std::size_t size = std::min(libraryState.thrownSize, thrownBytes.size());
  std::size_t start = 0;
  while (start + kWord <= size && looksLikePointer(object + start)) start += kWord;
  std::size_t end = start;
  while (end < size && (end + kWord > size || !looksLikePointer(object + end)))
    end = std::min(end + kWord, size);
  std::copy(object + start, object + end, thrownBytes.begin());
  lastThrownFields = {thrownBytes.data(), end - start};
}

void noteThrow(const char* message) {
  const std::type_info* type = __cxxabiv1::__cxa_current_exception_type();
  setOutcome(Ending::Threw, type != nullptr ? Cause::Throws : Cause::ThrowsForeignException,
             type != nullptr ? type->name() : "");
  lastThrownFields = {};
  if (type != nullptr) noteThrownFields();
  constexpr std::size_t kLongestMessage = 1024;
  standardStream(STDERR_FILENO).write({message, strnlen(message, readableBytes(message, kLongestMessage))});
}

void runCatching(void* code) {
  try {
    (*static_cast<FunctionRef<void()>*>(code))();
  } catch (const std::bad_alloc&) {
    setOutcome(Ending::OutOfMemory, Cause::ThrowsBadAlloc);
  } catch (const std::length_error& error) {
    // From the library it means that a container would be too large.
    &error == libraryState.thrownByUser ? noteThrow(error.what())
                                        : setOutcome(Ending::OutOfMemory, Cause::ThrowsLengthError);
  } catch (const std::exception& error) {
    noteThrow(error.what());
  } catch (...) {
    noteThrow("");
  }
}

void armProbes(Observer* observer) {
  const bool observing = observer != nullptr;
  call.observer = observer;
  call.fuel = observing ? &observedFuel : &__saber_fuel;
  __saber_fuel = 0;
  *call.fuel = std::max<std::int64_t>(call.conditions.fuel, 0);
  __saber_fast_limit = observing ? 0 : kRegion.size();
  __saber_observing = observing ? 1 : 0;
}

}  // namespace

void begin(const Conditions& conditions) {
  call.conditions = conditions;
  __saber_fill = eightTimes(fillFor(conditions.variant));
  forgetBranches();
  if (std::exchange(isSuspended, false)) {
    restoreStackTop();
    releaseAllLocals();
  }
  intercept(nullptr);
  resetAssumedMemory();
  restorePages();
  resetHeaps();
  resetGrowableBuffers();
  resetStreams();
  resetKernel();
  scrubStack(stackHole);
  stackHole = 0;
  lastFuelUsed = earlierFuelUsed = 0;
  libraryState = {};
  userErrno = conditions.errorNumber;
}

Outcome run(FunctionRef<void()> code, Observer* observer) {
  // Both are thread-local, and there is one thread.
  static auto& exceptions = *reinterpret_cast<ExceptionsInFlight*>(__cxxabiv1::__cxa_get_globals());
  static int& error = errno;

  const ExceptionsInFlight workersExceptions = exceptions;
  exceptions = {};
  error = userErrno;
  setOutcome(Ending::Returned, Cause::None);
  armProbes(observer);

  call.inUserCode = true;
  enterGuardedStack(runCatching, &code);
  call.inUserCode = false;

  call.observer = nullptr;
  userErrno = error;
  exceptions = workersExceptions;
  if (!isSuspended) releaseAllLocals();
  earlierFuelUsed += lastFuelUsed;
  lastFuelUsed = call.conditions.fuel - std::max<std::int64_t>(*call.fuel, 0);
  const bool isPlain = observer == nullptr && lastEnding == Ending::Returned;
  const std::size_t least = isAssuming() ? kWorkerStackHole : kLeastStackHole;
  const std::size_t hole = isPlain ? least + lastFuelUsed * kStackHolePerFuel : kLargestStackHole;
  stackHole = std::clamp(hole, stackHole, kLargestStackHole);
  return {lastEnding, lastCause, lastDetail};
}

void endRun(Ending ending, Cause cause, std::string_view detail) {
  if (!call.inUserCode) std::abort();  // instrumented code was called outside `run`
  setOutcome(ending, cause, detail);
  leaveGuardedStack();
}

void suspendRun() {
  isSuspended = true;
  lowerStackTop(addressOf(__builtin_frame_address(0)));
  endRun(Ending::Returned, Cause::None);
}

int errorNumber() {
  return userErrno;
}

std::string_view thrownFields() {
  return lastThrownFields;
}

std::int64_t fuelUsed() {
  return lastFuelUsed;
}

std::int64_t fuelUsedEarlier() {
  return earlierFuelUsed;
}

Outcome runInitialiser(void (*initialiser)()) {
  begin({.fuel = kInitialiserFuel});
  call.isInitialising = true;
  const Outcome result = run([&] { initialiser(); });
  call.isInitialising = false;
  keepChanges();
  return result;
}

void keepChanges() {
  forgetBranches();
  keepPages();
  keepPermanentHeap();
}

}  // namespace saber::guards
