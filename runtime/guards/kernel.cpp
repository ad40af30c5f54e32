// Simulates the kernel when inline assembly calls it, as in a C library. Nothing is executed: the request is
// logged, and its result is the next of the prepared answers.
#include "runtime/guards/kernel.h"

#include <seccomp.h>
#include <sys/syscall.h>

#include <array>
#include <bit>
#include <charconv>
#include <cstdlib>
#include <string>
#include <utility>

#include "runtime/guards/assumed_access.h"
#include "runtime/guards/call.h"
#include "runtime/guards/heap.h"
#include "runtime/guards/interception.h"

namespace saber::guards {
namespace {

// A function that makes more is waiting for something that never happens.
constexpr std::size_t kMostRequests = 24;
constexpr std::size_t kMostBytesShown = 160;
constexpr std::size_t kKnownNumbers = 512;
constexpr std::uint64_t kFuelPerRequest = 100;

bool isAnswering = false;
bool wasCalled = false;
bool hidesMemory = false;
std::span<const std::int8_t> answersLeft;
Range callersMemory;
std::size_t requestCount = 0;
std::string requests;

void addNumber(std::int64_t number) {
  std::array<char, 24> digits{};
  requests.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

// Logs the memory behind a pointer argument. It is not known how much the kernel would read, so the whole
// block is logged. Nor is it known what the kernel would write. The caller's memory holds generated data,
// which can serve as what was written; the function's own memory cannot, so it counts as hidden.
void addMemory(Address address) {
  const bool isGiven =
      callersMemory.holds(address) || kGrowableBuffers.holds(address) || kConstants.holds(address);
  const std::size_t size = isGiven ? readableBytes(pointerTo(address), kMostBytesShown) : 0;
  hidesMemory |= !isGiven || size == kMostBytesShown;
  requests += '<';
  requests.append(pointerTo<char>(address), size);
  requests += '>';
}

void writeDown(std::int64_t number, std::span<const std::int64_t> arguments) {
  // Drop trailing zeros, because some wrappers always fill all six registers.
  while (!arguments.empty() && arguments.back() == 0) arguments = arguments.first(arguments.size() - 1);
  if (const std::string_view name = systemCallName(number); name.empty()) {
    addNumber(number);
  } else {
    requests += name;
  }
  requests += '(';
  for (const std::int64_t& argument : arguments) {
    if (&argument != arguments.data()) requests += ", ";
    kRegion.holds(argument) ? addMemory(argument) : addNumber(argument);
  }
  requests += ");";
}

}  // namespace

std::string_view systemCallName(std::int64_t number) {
  static const auto* const names = [] {
    const bool wasInUserCode = std::exchange(call.inUserCode, false);  // these allocations must last
    auto* all = new std::array<const char*, kKnownNumbers>;
    for (std::size_t i = 0; i < all->size(); ++i)
      (*all)[i] = seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, static_cast<int>(i));
    call.inUserCode = wasInUserCode;
    return all;
  }();
  const char* name = static_cast<std::uint64_t>(number) < names->size() ? (*names)[number] : nullptr;
  return name != nullptr ? name : "";
}

void resetKernel() {
  isAnswering = wasCalled = hidesMemory = false;
  requestCount = 0;
  requests.clear();
}

void answerSystemCalls(std::span<const std::int8_t> answers) {
  isAnswering = true;
  answersLeft = answers;
  callersMemory = usedArena();
}

KernelUse kernelUse() {
  return {wasCalled, hidesMemory, requests};
}

extern "C" std::int64_t __saber_system_call(std::int64_t number, std::int64_t a, std::int64_t b,
                                            std::int64_t c, std::int64_t d, std::int64_t e, std::int64_t f) {
  wasCalled = true;
  if (!isAnswering && !isAssuming()) __saber_stop(abi::Stop::SystemCall);
  if (number == SYS_exit || number == SYS_exit_group) endRun(Ending::Aborted, Cause::CallsExit);
  const auto words = std::bit_cast<std::array<std::uint64_t, 7>>(std::array{number, a, b, c, d, e, f});
  if (std::int64_t result = 0; isAssuming() && interceptSystemCall(words, result)) return result;
  if (++requestCount > kMostRequests) endRun(Ending::OutOfFuel, Cause::KeepsCallingKernel);
  burn(kFuelPerRequest);
  requireStackSpace();
  call.inUserCode = false;  // the log must use the worker's own allocator
  writeDown(number, std::array{a, b, c, d, e, f});
  call.inUserCode = true;
  if (answersLeft.empty()) return 0;
  return std::exchange(answersLeft, answersLeft.subspan(1)).front();
}

}  // namespace saber::guards
