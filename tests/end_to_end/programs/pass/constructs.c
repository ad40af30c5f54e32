/* Each function with a twin named plain_* must agree with it, unless it is skipped. */
#include <setjmp.h>
#include <stdarg.h>

typedef unsigned four __attribute__((vector_size(16)));

four vector_argument(four x) {
  return x * x + 1;
}

unsigned vectors(unsigned x) {
  four v = vector_argument((four){x, x >> 1, x >> 2, x >> 3});
  return v[0] + v[3];
}
unsigned plain_vectors(unsigned x) {
  return x * x + (x >> 3) * (x >> 3) + 2;
}

unsigned sum_all(int count, ...) {
  va_list rest;
  va_start(rest, count);
  unsigned sum = 0;
  while (count-- > 0) sum += va_arg(rest, unsigned);
  va_end(rest);
  return sum;
}

unsigned variadic(unsigned x) {
  return sum_all(3, x, x / 3, 7u);
}
unsigned plain_variadic(unsigned x) {
  return x + x / 3 + 7;
}

unsigned computed_goto(unsigned x) {
  static void* const steps[] = {&&even, &&odd};
  goto* steps[x & 1];
even:
  return x / 2;
odd:
  return 3 * x + 1;
}
unsigned plain_computed_goto(unsigned x) {
  return x % 2 ? 3 * x + 1 : x / 2;
}

unsigned assembly(unsigned x) {
  __asm__("" : "+r"(x));
  return x * 11 + 4;
}
unsigned plain_assembly(unsigned x) {
  return 4 + 11 * x;
}

static unsigned chosen(unsigned x) {
  return x * 13;
}
static void* choose(void) {
  return chosen;
}
unsigned indirect(unsigned x) __attribute__((ifunc("choose")));

unsigned ifunc(unsigned x) {
  return indirect(x) + 5;
}
unsigned plain_ifunc(unsigned x) {
  return 13 * x + 5;
}

unsigned jump(unsigned x) {
  jmp_buf back;
  if (setjmp(back)) return x / 9;
  if (x > 50) longjmp(back, 1);
  return x + 17;
}
unsigned plain_jump(unsigned x) {
  return x > 50 ? x / 9 : x + 17;
}

unsigned tail(unsigned a, unsigned b) {
  if (b == 0) return a;
  __attribute__((musttail)) return tail(b, a % b);
}
unsigned plain_tail(unsigned a, unsigned b) {
  while (b != 0) {
    unsigned rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}
