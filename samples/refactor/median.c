/* Three medians that can replace one another, and four simpler lookalikes that cannot replace the first. */
#include <stdlib.h>

long median_nested(long a, long b, long c) {
  if (a < b) {
    if (b < c) return b;
    if (a < c) return c;
    return a;
  }
  if (a == b) return a;
  if (a < c) return a;
  if (b < c) return c;
  return b;
}

long median_clamped(long a, long b, long c) {
  long low = a < b ? a : b;
  long high = a < b ? b : a;
  if (c < low) return low;
  return c > high ? high : c;
}

long median_xor(long a, long b, long c) {
  if ((a > b) != (a > c)) return a;
  return (a > b) == (b > c) ? b : c;
}

/* Differs: one value is taken for a missing reading. */
long median_of_readings(long a, long b, long c) {
  if (c == -9999) return a;
  if ((a > b) != (a > c)) return a;
  return (a > b) == (b > c) ? b : c;
}

/* Faults on equal values. */
long median_of_distinct(long a, long b, long c) {
  if (a == b) abort();
  if ((a > b) != (a > c)) return a;
  return (a > b) == (b > c) ? b : c;
}

/* Has a narrower domain. */
short median_short(short a, short b, short c) {
  if ((a > b) != (a > c)) return a;
  return (a > b) == (b > c) ? b : c;
}

/* Calls the first. */
long middle_price(long a, long b, long c) {
  return median_nested(a, b, c);
}
