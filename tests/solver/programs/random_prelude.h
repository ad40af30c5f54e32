// The surroundings of the functions that random_code.cpp generates. The solver and the native run both use
// them.
#define PARAMETERS int a, unsigned b, signed char c, float x, unsigned char *bytes
#define LOCALS                 \
  unsigned u = b, i = 1;       \
  int v = a;                   \
  long w = c;                  \
  short local[4] = {3, -4, 5}; \
  local[3] = a;
#define RESULT(value) (long)((unsigned long)(value) ^ u ^ (unsigned long)v << 8 ^ w ^ local[2])

#ifndef ROUND
#define ROUND
#endif

typedef long Subject(PARAMETERS);

unsigned global;
static const int table[10] = {7, -1, 300, 0, 2147483647, 12, 12, -90, 1, 65536};

static int clamp(int n) {
  if (n < -9) return -9;
  return n > 99 ? 99 : n;
}

int outside(int n);

#ifdef OBSERVED
static unsigned calls;

// Its result and its effect depend on all earlier calls.
int outside(int n) {
  calls = calls * 31 + n + global + 1;
  global ^= calls >> 3;
  return calls & 0xffff;
}

// Sets `hash` to a hash of all that a call of the function does, and leaves the globals as they were.
#define OBSERVE(function)                                           \
  union {                                                           \
    unsigned bits;                                                  \
    float real;                                                     \
  } x = {bits};                                                     \
  unsigned char bytes[8] = {a, b, c, bits, a >> 8, b >> 8, 0, 255}; \
  const unsigned oldGlobal = global, oldCalls = calls;              \
  global = b ^ bits, calls = 0;                                     \
  unsigned long hash = function(a, b, c, x.real, bytes), left;      \
  __builtin_memcpy(&left, bytes, sizeof left);                      \
  hash = ((hash * 33 + left) * 33 + global) * 33 + calls;           \
  global = oldGlobal, calls = oldCalls;
#endif
