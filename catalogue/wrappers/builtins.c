// The builtins of GCC and Clang that work on bits. A zero is undefined for some, so it is tested first.
#include <stdbool.h>
#include <stdint.h>

// library: __builtin_popcount; builtin
int wrap_builtin_popcount(unsigned x) {
  return __builtin_popcount(x);
}

// library: __builtin_popcountll; builtin
int wrap_builtin_popcountll(unsigned long long x) {
  return __builtin_popcountll(x);
}

// library: __builtin_parity; builtin
int wrap_builtin_parity(unsigned x) {
  return __builtin_parity(x);
}

// library: __builtin_parityll; builtin
int wrap_builtin_parityll(unsigned long long x) {
  return __builtin_parityll(x);
}

// library: __builtin_clz; builtin; ; x != 0
int wrap_builtin_clz(unsigned x) {
  return x == 0 ? 32 : __builtin_clz(x);
}

// library: __builtin_clzll; builtin; ; x != 0
int wrap_builtin_clzll(unsigned long long x) {
  return x == 0 ? 64 : __builtin_clzll(x);
}

// library: __builtin_ctz; builtin; ; x != 0
int wrap_builtin_ctz(unsigned x) {
  return x == 0 ? 32 : __builtin_ctz(x);
}

// library: __builtin_ctzll; builtin; ; x != 0
int wrap_builtin_ctzll(unsigned long long x) {
  return x == 0 ? 64 : __builtin_ctzll(x);
}

// library: __builtin_bswap16; builtin
uint16_t wrap_builtin_bswap16(uint16_t x) {
  return __builtin_bswap16(x);
}

// library: __builtin_bswap32; builtin
uint32_t wrap_builtin_bswap32(uint32_t x) {
  return __builtin_bswap32(x);
}

// library: __builtin_bswap64; builtin
uint64_t wrap_builtin_bswap64(uint64_t x) {
  return __builtin_bswap64(x);
}

// library: __builtin_ffs; builtin
int wrap_builtin_ffs(unsigned x) {
  return __builtin_ffs((int)x);
}

// library: __builtin_ffsll; builtin
int wrap_builtin_ffsll(unsigned long long x) {
  return __builtin_ffsll((long long)x);
}

// library: __builtin_clrsb; builtin
int wrap_builtin_clrsb(int x) {
  return __builtin_clrsb(x);
}

// library: __builtin_add_overflow; builtin
bool wrap_builtin_add_overflow_int(int a, int b) {
  int result;
  return __builtin_add_overflow(a, b, &result);
}

// library: __builtin_add_overflow; builtin
bool wrap_builtin_add_overflow_size(unsigned long a, unsigned long b) {
  unsigned long result;
  return __builtin_add_overflow(a, b, &result);
}

// library: __builtin_sub_overflow; builtin
bool wrap_builtin_sub_overflow_int(int a, int b) {
  int result;
  return __builtin_sub_overflow(a, b, &result);
}

// library: __builtin_sub_overflow; builtin
bool wrap_builtin_sub_overflow_size(unsigned long a, unsigned long b) {
  unsigned long result;
  return __builtin_sub_overflow(a, b, &result);
}

// library: __builtin_mul_overflow; builtin
bool wrap_builtin_mul_overflow_int(int a, int b) {
  int result;
  return __builtin_mul_overflow(a, b, &result);
}

// library: __builtin_mul_overflow; builtin
bool wrap_builtin_mul_overflow_size(unsigned long a, unsigned long b) {
  unsigned long result;
  return __builtin_mul_overflow(a, b, &result);
}
