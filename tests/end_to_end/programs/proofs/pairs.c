// Pairs that the search alone cannot settle.
#include "pairs.h"

unsigned same_a(unsigned n) {
  unsigned half = n / 2;
  return half > 9 ? half : n;
}
unsigned same_b(unsigned n) {
  if (n / 2 <= 9) return n;
  return n / 2;
}

int digits_a(unsigned char n) {
  int count = 1;
  while (n /= 10) count++;
  return count;
}
int digits_b(unsigned char n) {
  return 1 + (n > 9) + (n > 99);
}

unsigned average_a(unsigned a, unsigned b) {
  return ((unsigned long)a + b) / 2;
}
unsigned average_b(unsigned a, unsigned b) {
  return (a & b) + ((a ^ b) >> 1);
}

unsigned ones_a(unsigned long n) {
  unsigned count = 0;
  for (; n; n >>= 1) count += n & 1;
  return count;
}
unsigned ones_b(unsigned long n) {
  unsigned count = 0;
  while (n) count += n % 2 + (n >> 1 & 1), n >>= 2;
  return count;
}

static unsigned scrambled(unsigned n) {
  n = (n ^ n >> 15) * 40503;
  return n ^ n >> 13;
}

unsigned rare_a(unsigned n) {
  return n / 3;
}
unsigned rare_b(unsigned n) {
  return n / 3 + (scrambled(n) == 0x12345678);
}

// Their outputs are joined across kinds, so there is no proof, and every live branch must be taken.
unsigned locked_a(unsigned n) {
  if (scrambled(n) == 0x12345678) return 7;
  if (n * n % 4 == 2) return 8;
  return n / 5;
}
void locked_b(unsigned n, unsigned* out) {
  *out = scrambled(n) == 0x12345678 ? 7 : n / 5;
}

// The same instructions, but one rare result is negative only for the first.
int signs_a(unsigned n) {
  return n >> 8 | (unsigned)(scrambled(n) == 0x12345678) << 31;
}
unsigned signs_b(unsigned n) {
  return n >> 8 | (unsigned)(scrambled(n) == 0x12345678) << 31;
}

// The solver does not know `long double`.
int extended_a(int n, long double limit) {
  return limit * 2 > n ? n / 2 : 0;
}
int extended_b(int n, long double limit) {
  return limit > n / 2.0L ? n / 2 : 0;
}
