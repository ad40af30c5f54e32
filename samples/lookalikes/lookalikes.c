/* Pairs that agree on many inputs, and are not the same. */
#include <stddef.h>

/* These agree on every number from 0 up. */
int magnitude(int x) {
  return x < 0 ? -x : x;
}

int identity(int x) {
  return x;
}

/* For any a and b, one of the two orders of the arguments makes these agree. */
int difference(int a, int b) {
  return a - b;
}

int distance(int a, int b) {
  return a > b ? a - b : b - a;
}

/* These give the same numbers, in another order. */
void copy_sorted(const int* from, int* to, size_t count) {
  for (size_t i = 0; i < count; i++) {
    size_t at = i;
    for (; at > 0 && to[at - 1] > from[i]; at--) to[at] = to[at - 1];
    to[at] = from[i];
  }
}

void copy(const int* from, int* to, size_t count) {
  for (size_t i = 0; i < count; i++) to[i] = from[i];
}
