#include "runtime/guards/signals.h"

#include <ucontext.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

#include "runtime/guards/blocked_symbols.h"
#include "runtime/guards/call.h"
#include "runtime/guards/kernel.h"
#include "runtime/guards/pages.h"
#include "runtime/guards/stack.h"

namespace saber::guards {
namespace {

[[noreturn]] void endForSystemCall(int number) {
  const std::string_view name = systemCallName(number);
  endAsForbidden(name.empty() ? "the kernel" : name);
}

[[noreturn]] void endForFault(Address address, Address stackPointer) {
  if (isStackOverflow(stackPointer)) endForStack();
  endIfBlockedSymbol(address);
  endRun(Ending::BadAccess, Cause::FollowsBadPointer);
}

// Handles a fault in the worker's own code. If seccomp allows it, the process dies of the signal as it would
// without the guards.
[[noreturn]] void die(int number) {
  if (std::signal(number, SIG_DFL) != SIG_ERR) std::raise(number);
  _exit(128 + number);
}

void onSignal(int number, siginfo_t* info, void* context) {
  greg_t* registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
  if (number == SIGSEGV && openTrackedPage(addressOf(info->si_addr))) return;
  if (!call.inUserCode) {
    if (number != SIGSYS) die(number);
    registers[REG_RAX] = -EPERM;  // the worker's own libraries cope with the failure
    return;
  }
  switch (number) {
    case SIGSYS:
      endForSystemCall(info->si_syscall);
    case SIGFPE:
      endRun(Ending::Trapped, Cause::DividesByZero);
    case SIGILL:
    case SIGTRAP:
      endRun(Ending::Trapped, Cause::ExecutesTrap);
    case SIGABRT:
      endRun(Ending::Aborted, Cause::CallsAbort);
    default:
      endForFault(addressOf(info->si_addr), registers[REG_RSP]);
  }
}

}  // namespace

void catchSignals() {
  const stack_t stack{.ss_sp = pointerTo(kSignalStack.begin), .ss_flags = 0, .ss_size = kSignalStack.size()};
  bool succeeded = sigaltstack(&stack, nullptr) == 0;

  // The handler blocks nothing, so leaving it by a jump needs no system call.
  struct sigaction action{};
  action.sa_sigaction = onSignal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  sigset_t caught;
  sigemptyset(&caught);
  for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGSYS}) {
    succeeded = succeeded && sigaction(number, &action, nullptr) == 0;
    sigaddset(&caught, number);
  }
  succeeded = succeeded && sigprocmask(SIG_UNBLOCK, &caught, nullptr) == 0;
  if (!succeeded) throw std::system_error(errno, std::generic_category(), "cannot catch signals");
}

}  // namespace saber::guards
