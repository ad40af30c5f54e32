#include "runtime/guards/stack.h"

#include <emmintrin.h>

namespace saber::guards {
namespace {

[[gnu::used]] Address workerStackPointer asm("saber_worker_stack_pointer");
[[gnu::used]] Address stackTop asm("saber_guarded_stack_top") = kStack.end;

}  // namespace

// The callee-saved registers are cleared, so that no value of the worker's is pushed where user code can
// read, and so are the floating-point flags, when any is set. Leaving restores the rounding modes and the
// direction flag as well.
asm(R"(
  .pushsection .text
  .globl saber_enter_guarded_stack, saber_leave_guarded_stack
  .hidden saber_enter_guarded_stack, saber_leave_guarded_stack
  .type saber_enter_guarded_stack, @function
  .type saber_leave_guarded_stack, @function
  .p2align 4
saber_enter_guarded_stack:
  .cfi_startproc
  .cfi_undefined rip
  .irp saved, rbx, rbp, r12, r13, r14, r15
  push %\saved
  xor %\saved, %\saved
  .endr
  sub $16, %rsp
  stmxcsr (%rsp)
  fnstcw 4(%rsp)
  testb $0x3f, (%rsp)
  jz 2f
  andb $0xc0, (%rsp)
  ldmxcsr (%rsp)
2:
  fnstsw %ax
  test %ax, %ax
  jz 3f
  fninit
  fldcw 4(%rsp)
3:
  mov %rsp, saber_worker_stack_pointer(%rip)
  mov saber_guarded_stack_top(%rip), %rsp
  mov %rdi, %rax
  mov %rsi, %rdi
  call *%rax
  jmp 1f
saber_leave_guarded_stack:
  cld
  emms
1:
  mov saber_worker_stack_pointer(%rip), %rsp
  ldmxcsr (%rsp)
  fldcw 4(%rsp)
  add $16, %rsp
  .irp saved, r15, r14, r13, r12, rbp, rbx
  pop %\saved
  .endr
  ret
  .cfi_endproc
  .popsection
)");

void lowerStackTop(Address address) {
  stackTop = alignDown(address, kGranule);
}

void restoreStackTop() {
  stackTop = kStack.end;
}

void scrubStack(std::size_t zeroRun) {
  constexpr std::size_t kVectors = 8;
  constexpr std::size_t kChunk = kVectors * sizeof(__m128i);
  const __m128i zero = _mm_setzero_si128();
  std::size_t clean = 0;
  for (Address chunk = kStack.end - kChunk; chunk >= kStack.begin && clean < zeroRun; chunk -= kChunk) {
    auto* vectors = pointerTo<__m128i>(chunk);
    __m128i any = zero;
    for (std::size_t i = 0; i < kVectors; ++i) any = _mm_or_si128(any, vectors[i]);
    if (_mm_movemask_epi8(_mm_cmpeq_epi8(any, zero)) == 0xffff) {
      clean += kChunk;
    } else {
      for (std::size_t i = 0; i < kVectors; ++i) vectors[i] = zero;
      clean = 0;
    }
  }
}

bool isStackOverflow(Address stackPointer) {
  constexpr std::size_t kLargestFrame = std::size_t{1} << 36U;  // an alloca of 2^32 sixteen-byte elements
  return Range{kStack.begin - kLargestFrame, kStack.begin + kPageSize}.holds(stackPointer);
}

}  // namespace saber::guards
