#include "runtime/guards/interception.h"

#include "runtime/guards/call.h"

namespace saber::guards {

// The registers in which arguments arrive and results leave, as the stub below stores them.
struct CallRegisters {
  std::array<std::uint64_t, 6> integers;
  std::array<std::uint64_t, 8> reals;
};

[[gnu::used]] void answerCall(CallRegisters* registers,
                              const std::uint64_t* onStack) asm("saber_answer_call");
void interceptedCallStub() asm("saber_intercepted_call_stub");

asm(R"(
  .pushsection .text
  .globl saber_intercepted_call_stub
  .hidden saber_intercepted_call_stub
  .type saber_intercepted_call_stub, @function
  .p2align 4
saber_intercepted_call_stub:
  sub $120, %rsp
  mov %rdi, (%rsp)
  mov %rsi, 8(%rsp)
  mov %rdx, 16(%rsp)
  mov %rcx, 24(%rsp)
  mov %r8, 32(%rsp)
  mov %r9, 40(%rsp)
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7
  movq %xmm\n, (48 + 8 * \n)(%rsp)
  .endr
  mov %rsp, %rdi
  lea 128(%rsp), %rsi
  call saber_answer_call
  mov (%rsp), %rax
  mov 8(%rsp), %rdx
  movq 48(%rsp), %xmm0
  movq 56(%rsp), %xmm1
  add $120, %rsp
  ret
  .popsection
)");

namespace {

constexpr std::uint64_t kFuelPerCall = 20;
constexpr std::size_t kMostArguments = 16;

Interceptor* interceptor = nullptr;
// The call for which `__saber_callee` has just returned the stub.
InterceptedCall pending;

void answer(InterceptedCall& intercepted) {
  burn(kFuelPerCall);
  switch (callWorker([&] { return interceptor->answer(intercepted); })) {
    case Interceptor::Then::GiveUp:
      endRun(Ending::OutOfFuel, Cause::RunsTooLong);
    case Interceptor::Then::Suspend:
      suspendRun();
    case Interceptor::Then::Return:
      break;
  }
  if (intercepted.site->neverReturns) endRun(Ending::Aborted, Cause::CallsExit);
}

}  // namespace

void answerCall(CallRegisters* registers, const std::uint64_t* onStack) {
  InterceptedCall intercepted = pending;
  std::array<std::uint64_t, kMostArguments> arguments{};
  std::size_t count = 0;
  std::size_t integers = 0;
  std::size_t reals = 0;
  for (const abi::CallOperand& argument : intercepted.site->arguments()) {
    if (argument.kind == abi::OperandKind::Real) {
      arguments[count] = reals < registers->reals.size() ? registers->reals[reals++] : *onStack++;
    } else {
      arguments[count] = integers < registers->integers.size() ? registers->integers[integers++] : *onStack++;
    }
    // The upper bits of a narrow argument are unspecified.
    if (argument.kind == abi::OperandKind::Boolean) arguments[count] &= 1U;
    if (argument.kind != abi::OperandKind::Pointer)
      arguments[count] &= ~std::uint64_t{0} >> (64 - 8 * argument.size);
    ++count;
  }
  intercepted.arguments = std::span(arguments).first(count);
  answer(intercepted);
  integers = reals = 0;
  for (std::size_t i = 0; i < intercepted.results.size(); ++i) {
    const bool isReal = intercepted.site->results[i].kind == abi::OperandKind::Real;
    (isReal ? registers->reals[reals++] : registers->integers[integers++]) = intercepted.results[i];
  }
}

void intercept(Interceptor* newInterceptor) {
  interceptor = newInterceptor;
  __saber_intercepting = interceptor != nullptr ? 1 : 0;
}

bool interceptSystemCall(std::span<const std::uint64_t, 7> numberAndArguments, std::int64_t& result) {
  static constexpr abi::CallOperand kWord{.kind = abi::OperandKind::Pointer};
  static constexpr struct {
    abi::CallSite site{.results = {{{.kind = abi::OperandKind::Integer, .size = 8}}}, .argumentCount = 7};
    std::array<abi::CallOperand, 7> arguments{kWord, kWord, kWord, kWord, kWord, kWord, kWord};
  } kSystemCall;
  if (interceptor == nullptr) return false;
  InterceptedCall intercepted{.site = &kSystemCall.site, .arguments = numberAndArguments};
  answer(intercepted);
  result = static_cast<std::int64_t>(intercepted.results[0]);
  return true;
}

extern "C" {

std::uint8_t __saber_intercepting = 0;
std::uint64_t __saber_variadic[abi::kVariadicWords] = {};

void* __saber_callee(void* callee, const abi::CallSite* site, const void* caller) {
  if (!callWorker([&] { return interceptor->replaces(callee, *site, caller); })) return callee;
  pending = {callee, site};
  return reinterpret_cast<void*>(interceptedCallStub);
}
}

}  // namespace saber::guards
