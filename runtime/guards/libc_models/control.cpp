// Models of the ways to leave a function or the program.
#include <cxxabi.h>

#include <array>
#include <charconv>
#include <cstddef>

#include "runtime/guards/access.h"
#include "runtime/guards/call.h"
#include "runtime/guards/libc_models/library_state.h"
#include "runtime/guards/libc_models/models.h"

namespace saber::guards {
namespace {

// Unwinding takes a microsecond or two.
constexpr std::uint64_t kFuelPerThrow = 500;

int doNothing() {
  return 0;
}
void* none() {
  return nullptr;
}

void exitWith(int status) {
  static std::array<char, 3> digits;
  const char* end = std::to_chars(digits.begin(), digits.end(), static_cast<std::uint8_t>(status)).ptr;
  endRun(Ending::Aborted, Cause::ExitsWithStatus, {digits.data(), end});
}

void addExits() {
  reserve({"exit", "_exit", "_Exit", "quick_exit"}, exitWith);
  reserve({"abort", "__stack_chk_fail"}, +[] { endRun(Ending::Aborted, Cause::CallsAbort); });
  provide({"err", "errx", "verr", "verrx"}, +[] { endRun(Ending::Aborted, Cause::CallsExit); });
  reserve(
      {"__cxa_pure_virtual", "__cxa_deleted_virtual"},
      +[] { endRun(Ending::Aborted, Cause::CallsPureVirtual); });
  reserve(
      {"__assert_fail", "__assert_perror_fail", "__assert", "__assert_func", "__assert_rtn",
       "_ZSt21__glibcxx_assert_failPKciS0_S0_"},
      +[] { endRun(Ending::FailedAssertion, Cause::FailsAssertion); });

  // The program never ends, so its handlers never run.
  reserve({"atexit", "at_quick_exit", "on_exit", "__cxa_atexit", "__cxa_thread_atexit",
           "__cxa_thread_atexit_impl"},
          doNothing);
  reserve({"_ZSt13set_terminatePFvvE", "_ZSt14set_unexpectedPFvvE", "_ZSt15set_new_handlerPFvvE"}, none);
}

// With one thread a static needs no "being initialised" state, which a run that is cut short would leave set.
void addStaticGuards() {
  reserve({"__cxa_guard_acquire"}, +[](const char* guard) { return static_cast<int>(*guard == 0); });
  reserve({"__cxa_guard_release"}, +[](char* guard) { *guard = 1; });
  reserve({"__cxa_guard_abort"}, doNothing);
}

}  // namespace

void addControl() {
  addExits();
  addStaticGuards();

  provide(
      {"__cxa_allocate_exception"}, +[](std::size_t size) {
        burn(kFuelPerThrow);
        libraryState.exceptionSize = size;
        return __cxxabiv1::__cxa_allocate_exception(size);
      });

  provide(
      {"__cxa_throw"}, +[](void* exception, std::type_info* type, void (*destroy)(void*)) {
        libraryState.thrownByUser = exception;
        libraryState.thrownSize = libraryState.exceptionSize;
        __cxxabiv1::__cxa_throw(exception, type, destroy);
      });
}

}  // namespace saber::guards
