// The C library's arithmetic and sorting.
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

static int compare_items(const void* a, const void* b) {
  const long one = *(const long*)a;
  const long other = *(const long*)b;
  return (one > other) - (one < other);
}

// library: abs; c89; <stdlib.h>
int wrap_abs(int x) {
  return abs(x);
}

// library: labs; c89; <stdlib.h>
long wrap_labs(long x) {
  return labs(x);
}

// library: qsort; c89; <stdlib.h>
void wrap_qsort(long* items, size_t n) {
  qsort(items, n, sizeof *items, compare_items);
}

// library: fabs; c89; <math.h>
double wrap_fabs(double x) {
  return fabs(x);
}

// library: floor; c89; <math.h>
double wrap_floor(double x) {
  return floor(x);
}

// library: ceil; c89; <math.h>
double wrap_ceil(double x) {
  return ceil(x);
}

// library: sqrt; c89; <math.h>
double wrap_sqrt(double x) {
  return sqrt(x);
}

// library: exp; c89; <math.h>
double wrap_exp(double x) {
  return exp(x);
}

// library: log; c89; <math.h>
double wrap_log(double x) {
  return log(x);
}

// library: log10; c89; <math.h>
double wrap_log10(double x) {
  return log10(x);
}

// library: sin; c89; <math.h>
double wrap_sin(double x) {
  return sin(x);
}

// library: cos; c89; <math.h>
double wrap_cos(double x) {
  return cos(x);
}

// library: tan; c89; <math.h>
double wrap_tan(double x) {
  return tan(x);
}

// library: sinh; c89; <math.h>
double wrap_sinh(double x) {
  return sinh(x);
}

// library: cosh; c89; <math.h>
double wrap_cosh(double x) {
  return cosh(x);
}

// library: tanh; c89; <math.h>
double wrap_tanh(double x) {
  return tanh(x);
}

// library: pow; c89; <math.h>
double wrap_pow(double x, double y) {
  return pow(x, y);
}

// library: fmod; c89; <math.h>
double wrap_fmod(double x, double y) {
  return fmod(x, y);
}

// library: ldexp; c89; <math.h>
double wrap_ldexp(double x, int exponent) {
  return ldexp(x, exponent);
}

// library: trunc; c99; <math.h>
double wrap_trunc(double x) {
  return trunc(x);
}

// library: round; c99; <math.h>
double wrap_round(double x) {
  return round(x);
}

// library: rint; c99; <math.h>
double wrap_rint(double x) {
  return rint(x);
}

// library: cbrt; c99; <math.h>
double wrap_cbrt(double x) {
  return cbrt(x);
}

// library: log2; c99; <math.h>
double wrap_log2(double x) {
  return log2(x);
}

// library: exp2; c99; <math.h>
double wrap_exp2(double x) {
  return exp2(x);
}

// library: fmin; c99; <math.h>
double wrap_fmin(double x, double y) {
  return fmin(x, y);
}

// library: fmax; c99; <math.h>
double wrap_fmax(double x, double y) {
  return fmax(x, y);
}

// library: fdim; c99; <math.h>
double wrap_fdim(double x, double y) {
  return fdim(x, y);
}

// library: hypot; c99; <math.h>
double wrap_hypot(double x, double y) {
  return hypot(x, y);
}

// library: copysign; c99; <math.h>
double wrap_copysign(double x, double y) {
  return copysign(x, y);
}

// library: fabsf; c99; <math.h>
float wrap_fabsf(float x) {
  return fabsf(x);
}

// library: floorf; c99; <math.h>
float wrap_floorf(float x) {
  return floorf(x);
}

// library: ceilf; c99; <math.h>
float wrap_ceilf(float x) {
  return ceilf(x);
}

// library: roundf; c99; <math.h>
float wrap_roundf(float x) {
  return roundf(x);
}

// library: isnan; c99; <math.h>
bool wrap_isnan(double x) {
  return isnan(x) != 0;
}

// library: isinf; c99; <math.h>
bool wrap_isinf(double x) {
  return isinf(x) != 0;
}

// library: isfinite; c99; <math.h>
bool wrap_isfinite(double x) {
  return isfinite(x) != 0;
}

// library: signbit; c99; <math.h>
bool wrap_signbit(double x) {
  return signbit(x) != 0;
}

// library: lround; c99; <math.h>
long wrap_lround(double x) {
  return lround(x);
}
